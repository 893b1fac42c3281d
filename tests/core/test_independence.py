import re
from pathlib import Path

from spielleiter import core

GAME_WORDS = re.compile(r"\b(?:lumen|halite|diplomacy|bee|beerace|swarm|honey|ship|fleet|province|convoy)s?\b", re.I)


def test_core_names_no_game():
    sources = {path: path.read_text(encoding="utf-8") for path in Path(core.__file__).parent.rglob("*.py")}
    assert len(sources) > 20
    assert {path.name: words for path, text in sources.items() if (words := GAME_WORDS.findall(text))} == {}
