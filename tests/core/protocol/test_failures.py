import ast

import pytest

from spielleiter.core.errors import UnreadableReply
from spielleiter.core.events import Expulsion
from spielleiter.core.protocol.failures import detail_text, failure_text
from spielleiter.core.registry import load_game
from tests.support import ROOT

LUMEN = load_game("lumen")
# As the first release stored them.
STORED = {
    "it gave no answer within 0.5 s": "keine Antwort binnen 0,5 s",
    "it exited with status 1": "mit Status 1 beendet",
    "it was ended by signal 11 (Segmentation fault)": "Speicherzugriffsfehler",
    "it was ended by signal 9 (Killed)": "durch Signal 9 beendet",
    "it closed its stdout": "stdout geschlossen",
    "it used more than the sandbox's 512 MiB of memory": "512 MiB Speicher",
    "it flooded stdout with more than 1 MiB or 4000 lines for one reply": "1 MiB oder 4000 Zeilen",
    "it flooded stderr with more than 16 MiB in one round": "16 MiB auf stderr",
    "its orders cost more than its bank held": "im Lager",
    "it ordered a relay on a port": "Hafen",
    "it ordered a ship that is not its own (ship 77)": "gehört: Schiff 77",
    "it gave two orders to one ship, or two builds": "zwei Befehle",
    "cannot read the reply '{x} (ship 1)'; valid: m <id> <n|s|e|w|o>, c <id> and g": "war '{x} (ship 1)'; gültig",
    "the Halite III engine put it out": "Engine von Halite III",
    "it was out in the replay already (it exited with status 3)": "ausgeschlossen: mit Status 3 beendet",
}


@pytest.mark.parametrize(("detail", "german"), STORED.items())
def test_a_stored_detail_is_worded_in_german(detail, german):
    text = detail_text(detail, LUMEN)
    assert text.en == detail
    assert german in text.de and "Englisch" not in text.de


@pytest.mark.parametrize(
    "reply", [b"hello", b"", b"[]", b"{}", b'{"orders": 3}', b'{"orders": "%s"}' % (b"x" * 10**6)], ids=len
)
def test_an_unreadable_json_reply_is_explained_in_german(reply):
    game = load_game("bee-race")
    rules = game.profiles.by_name()
    with pytest.raises(UnreadableReply) as raised:
        game.wire(rules, game.start(rules, game.setup(2, 0)), 0, "").read(reply)
    german = detail_text(str(raised.value), game).de
    assert german != str(raised.value) and "Englisch" not in german


def test_the_typed_cause_is_worded_whatever_the_detail():
    assert failure_text(Expulsion("0", "timeout"), LUMEN).de == "Zeit überschritten"
    odd = failure_text(Expulsion("0", "crash", "it {melted}"), LUMEN)
    assert (odd.en, odd.de) == ("crashed (it {melted})", "abgestürzt (Meldung auf Englisch: „it {melted}“)")


def test_every_detail_that_the_referee_writes_is_in_the_catalogue():
    details = [
        "".join(part.value if isinstance(part, ast.Constant) else "1" for part in getattr(text, "values", [text]))
        for path in (ROOT / "src/spielleiter/match").rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "BotFailed"
        # A flood's limits are worded apart, and stand among the stored details above.
        if isinstance(text := call.args[1], ast.Constant | ast.JoinedStr) and call.args[0].value != "flood"
    ]
    assert len(details) >= 5
    assert [detail for detail in details if "Englisch" in detail_text(detail, LUMEN).de] == []
