"""Kills a tick before its first write, another before its second, and so on; a whole tick follows each.

Each pair works on its own copy of the home folder. The arguments are that folder and the time.
"""

import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

from spielleiter.table.mail import compose
from spielleiter.table.model.store import open_store
from spielleiter.table.schedule.tick import tick


def run_tick(folder, now, fatal_write=None):
    writes = count(1)

    def before(statement):
        if statement.startswith(("INSERT", "UPDATE", "REPLACE", "DELETE", "COMMIT")) and next(writes) == fatal_write:
            os.kill(os.getpid(), signal.SIGKILL)

    with open_store(folder) as store:
        store.execute("PRAGMA synchronous = OFF")
        store.connection.set_trace_callback(before)
        assert tick(store, lambda: now).problems == []


def main(home, now):
    compose._png = lambda svg: b"picture"
    run_tick(shutil.copytree(home / "tables", home / "whole"), now)
    for write in count(1):
        folder = shutil.copytree(home / "tables", home / f"killed-{write}")
        if (child := os.fork()) == 0:
            run_tick(folder, now, write)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != -signal.SIGKILL:
            sys.exit(status)
        run_tick(folder, now)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
