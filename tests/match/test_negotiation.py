import json
import shlex
import sys

import pytest

from spielleiter.cli.main import run
from spielleiter.core.errors import BadSetting
from spielleiter.core.protocol import negotiation
from spielleiter.core.referee.verify import verify
from spielleiter.core.registry import load_game
from spielleiter.core.replay import load_replay
from spielleiter.match.bots import find_bot
from spielleiter.match.game_loop import Clock, Match, MatchConfig
from tests.support import ROOT

# Logs every line that it gets. MESSAGES is evaluated in each exchange.
_BOT = """
import json, sys, time
line = input(); start = json.loads(line); me, seats = start["seat"], start["seats"]
print(line, file=sys.stderr, flush=True)
print(NAME, flush=True)
for line in sys.stdin:
    print(line.strip(), file=sys.stderr, flush=True)
    request = json.loads(line)
    print(json.dumps({"messages": MESSAGES} if request["type"] == "exchange" else {"orders": []}), flush=True)
"""
TO_THE_SECOND = '[{"to": seats[1], "text": f"word {request[\'exchange\']}", "from": "forged"}]'


@pytest.fixture
def bot(tmp_path):
    def write(messages=None):
        name = "old" if messages is None else json.dumps({"name": "talker", "negotiates": True})
        path = tmp_path / f"bot{len(list(tmp_path.iterdir()))}.py"
        path.write_text(_BOT.replace("NAME", repr(name)).replace("MESSAGES", messages or "[]"))
        return str(path)

    return write


def one_round(bots, exchanges=2, game="bee-race", seconds=None):
    game = load_game(game)
    config = MatchConfig(
        game, "", game.profiles.by_name(), game.setup(len(bots), 1), Clock(seconds, None), None, exchanges
    )
    with Match(config, [find_bot(game, bot) for bot in bots], record=True) as match:
        match.step()
    verify(match.replay())
    return match, match.replay().rounds[0]


def prompts(recorded, seat):
    return [json.loads(line) for line in recorded.remarks[seat] if line.startswith("{")][1:]


def test_a_message_reaches_only_its_addressee_and_only_after_its_exchange(bot):
    match, recorded = one_round([bot(TO_THE_SECOND), bot("[]"), bot("[]")])
    first, second, third = match.bots
    heard = [[(m["from"], m["text"]) for m in prompt["messages"]] for prompt in prompts(recorded, second)]
    assert heard == [[], [(first, "word 1")], [(first, "word 2")]]
    assert "word" not in "".join(recorded.remarks[third])
    assert [(m.sender, m.to, m.exchange) for m in recorded.messages] == [(first, (second,), n) for n in (1, 2)]
    assert (match.names[first], len(match.seconds[first])) == ("talker", 1)


def test_an_old_bot_gets_the_same_lines_with_and_without_negotiation(bot):
    bots = [bot(TO_THE_SECOND), bot(), *["random"] * 5]
    (match, talked), (_, silent) = (one_round(bots, exchanges, "diplomacy") for exchanges in (2, 0))
    assert talked.remarks["ENGLAND"] == silent.remarks["ENGLAND"]
    assert (len(talked.messages), silent.messages, match.failures) == (2, [], {})
    assert prompts(talked, "AUSTRIA")[0]["negotiating"] == ["AUSTRIA"]


@pytest.mark.parametrize(
    ("messages", "sent", "words"),
    [
        ('[{"to": seats[1], "text": "ä" * n} for n in (2000, 2001)]', 1, "the limit is 2000"),
        ('[{"to": seats[1], "text": ""}] * 45', 40, "the last 5 messages"),
        ('[{"to": [seats[1], "nobody"], "text": ""}]', 0, "unknown seat 'nobody'"),
        ('[{"to": me, "text": ""}]', 0, "is its sender"),
        ('[{"to": [], "text": ""}]', 0, "no addressee"),
    ],
)
def test_a_message_beyond_a_limit_is_dropped_and_its_sender_told(bot, messages, sent, words):
    match, recorded = one_round([bot(messages), bot("[]")], 1)
    first, second = match.bots
    assert len(recorded.messages) == len(prompts(recorded, second)[-1]["messages"]) == sent
    assert words in prompts(recorded, first)[-1]["refused"][0]
    assert not match.failures


def test_a_bot_s_messages_cannot_outgrow_the_replay():
    outbox, drafts = negotiation.Outbox("A"), [negotiation.WrittenMessage("B", "x" * 2000)] * 40
    results = [outbox.send(drafts, "AB", 1) for _ in range(60)]
    assert 2000 < sum(len(sent) for sent, _ in results) <= negotiation.MAX_BYTES_PER_MATCH / 2000
    assert "in a match" in results[-1][1][0]


@pytest.mark.parametrize(("messages", "cause"), [('"hello"', "garbage"), ("sys.exit(1)", "crash")])
def test_a_bot_that_fails_in_an_exchange_is_out(bot, messages, cause):
    match, recorded = one_round([bot(messages), bot("[]")])
    first, second = match.bots
    assert {seat: failure.cause for seat, failure in match.failures.items()} == {first: cause}
    assert list(recorded.orders) == [second]


def test_exchanges_use_up_the_round_s_time_of_that_bot_alone(bot):
    match, _ = one_round([bot("time.sleep(0.5) or []"), bot("[]")], 10, seconds=3)
    assert [(seat, failure.cause) for seat, failure in match.failures.items()] == [(next(iter(match.bots)), "timeout")]


@pytest.mark.parametrize(("game", "exchanges"), [("lumen", 1), ("bee-race", 11), ("bee-race", -1)])
def test_the_setting_is_checked(game, exchanges):
    with pytest.raises(BadSetting, match="negotiation"):
        one_round(["random", "random"], exchanges, game)


def test_play_and_a_tournament_take_the_setting(bot, tmp_path, capfd):
    rules = ["--game", "diplomacy", "--board", "france-austria", "--turns", "1", "--time-limit", "0"]
    assert run(["play", bot(TO_THE_SECOND), bot(), *rules, "--negotiation", "3", "--replay", f"{tmp_path}/r.json"]) == 0
    assert len(load_replay(tmp_path / "r.json").rounds[0].messages) == 3
    mark = tmp_path / "asked"
    tournament = [
        "tournament",
        bot(f"open({str(mark)!r}, 'w') and []"),
        "random",
        *rules,
        "--games",
        "2",
        "--jobs",
        "1",
    ]
    assert run([*tournament, "--dir", f"{tmp_path}/t", "--negotiation", "1"]) == 0
    assert mark.exists()
    assert run([*tournament, "--dir", f"{tmp_path}/t"]) != 0
    assert "negotiation was 1, not 0" in capfd.readouterr().err


def language_model(tmp_path, name, body):
    (tmp_path / name).write_text(f"print('loading')\ndef complete(prompt):\n    print('thinking')\n    {body}\n")
    return shlex.join([sys.executable, str(ROOT / "examples/language_model_bot.py"), str(tmp_path / name)])


def test_a_language_model_acts_on_what_it_was_told(tmp_path):
    asks = """return 'Sure! ```json {"messages": [{"to": ["ENGLAND"], "text": "Take the Channel"}], "orders": []}```'"""
    obeys = """return '{"messages": [], "orders": ["F LON - %s"]}' % ("ENG" if "the Channel" in prompt else "NTH")"""
    bots = [language_model(tmp_path, "a.py", asks), language_model(tmp_path, "b.py", obeys), *["random"] * 5]
    _, recorded = one_round(bots, 1, "diplomacy")
    assert recorded.orders["ENGLAND"] == ["F LON - ENG"]


@pytest.mark.parametrize(
    "body",
    [
        "return 'I would rather write a poem.'",
        "return None",
        "raise ConnectionError('no service')",
        """return '{"messages": [{"to": 3}], "orders": {"a": 1}}'""",
        r"""return '{"messages": [{"to": "A", "text": "\\ud800"}], "orders": ["\\ud800"]}'""",
        """return '{"orders": ["%s"]}' % ("x" * 60000)""",
    ],
)
def test_a_language_model_that_answers_nonsense_keeps_its_seat(tmp_path, body):
    match, recorded = one_round([language_model(tmp_path, "model.py", body), "random"], 1)
    seat = next(iter(match.bots))
    assert (match.failures, recorded.messages, recorded.orders[seat]) == ({}, [], [])
    assert sum("unusable answer" in line for line in recorded.remarks[seat]) == 4


def test_debug_sends_a_bot_the_lines_that_it_got_in_the_match(bot, tmp_path, capfd):
    to_the_others = '[{"to": [seat for seat in seats if seat != me], "text": f"word {request[\'exchange\']}"}]'
    talker, path = bot(to_the_others), str(tmp_path / "game.json")
    flags = ["--game", "diplomacy", "--board", "france-austria", "--turns", "2", "--negotiation", "2", "--replay", path]
    assert run(["play", talker, talker, *flags]) == 0
    capfd.readouterr()
    assert run(["debug", talker, "--from", path, "--seat", "FRANCE", "--round", "2", "--json"]) == 0
    log = json.loads(capfd.readouterr().out)["log"]
    assert log == load_replay(tmp_path / "game.json").rounds[1].remarks["FRANCE"]
    assert [[m["text"] for m in json.loads(line)["messages"]] for line in log] == [
        [],
        ["word 1"],
        ["word 2"],
    ]
