"""Runs a Python bot as an external one: python -m spielleiter.lumen.api BOT.py [PARAMETERS AS JSON]"""

import json
import os
import random
import sys
import traceback
from itertools import chain
from pathlib import Path

from spielleiter.core.errors import Refused
from spielleiter.core.support.bot_clock import PIPE_VARIABLE
from spielleiter.lumen.api.session import BotSession, load_bot


def _session(path: Path, parameters: dict[str, float]) -> BotSession:
    if PIPE_VARIABLE in os.environ:
        sys.stdout = sys.stderr
        return BotSession(load_bot(path), parameters, sys.stdin, print)

    from spielleiter.lumen.api import other_referees

    other_referees.never_block_on_log()
    sys.stdout = sys.stderr
    module = load_bot(path)
    other_referees.load_compiled_code(path)
    return BotSession(module, parameters, sys.stdin, other_referees.log_without_notes)


def serve(path: Path, parameters: dict[str, float]) -> None:
    # The protocol gets a private copy of stdout, so that whatever the bot prints becomes its log.
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    sys.argv = [str(path)]
    session = _session(path, parameters)
    random.seed(session.seed)
    print(path.stem, file=replies)
    for line in filter(str.strip, sys.stdin):
        reply = session.answer(chain([line], sys.stdin))
        sys.stderr.flush()
        print(reply, file=replies)


def main(path: str, parameters: str = "{}") -> None:
    try:
        serve(Path(path).resolve(), json.loads(parameters))
    except Exception as error:
        # The frames before the bot's own would push its lines out of the report.
        trace = error.__traceback__
        while trace and trace.tb_frame.f_code.co_filename != str(Path(path).resolve()):
            trace = trace.tb_next
        if isinstance(error, Refused) and not trace:
            sys.exit(str(error))
        traceback.print_exception(type(error), error, trace)
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else sys.exit(__doc__)
