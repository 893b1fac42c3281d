"""The table commands, run in this process."""

import json
import shlex
from itertools import count
from pathlib import Path

from spielleiter.cli.main import run
from tests.support import ROOT
from tests.table.support import make_mail

EXAMPLES = ROOT / "examples" / "table"


class TableCommands:
    def __init__(self, capsys):
        self._capsys, self._files, self.now = capsys, count(), "2027-01-01T12:00"

    def __call__(self, line, status=0):
        """What the command prints; if it fails, its complaint."""
        self._capsys.readouterr()
        code = run(["table", *shlex.split(line), "--now", self.now])
        printed = self._capsys.readouterr()
        assert code == status, printed.err
        return printed.err if status and printed.err else printed.out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def at(self, now):
        self.now = f"2027-{now}"
        return self

    def file(self, content):
        path = Path(f"file-{next(self._files)}")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def mail(self, player, subject, text):
        """The answer that the player gets."""
        self(f"receive {self.file(make_mail(f'{player}@example.org', subject, text))}")
        answer = self.json("outbox")[-1]
        assert answer["to"] == [f"{player}@example.org"]
        return answer["text"]


def new(table, name="ST1111", game="diplomacy", more="", status=0):
    players = shlex.quote(str(EXAMPLES / f"{game}-players.csv"))
    return table(f"new {name} --game {game} --players {players} --deadline '8.1.2027 20:00' {more}", status)
