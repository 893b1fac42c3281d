"""Builders for small bee race positions, orders and readings."""

from spielleiter.beerace.game import GAME
from spielleiter.core.position import Position
from spielleiter.core.postal import Played

SWARMS = {
    "Anna": ["Summsi", "Maja", "Willi"],
    "Bodo": ["Brummer"],
    "Cem": ["Wabe"],
    "Dora": [],
    "Emil": [],
}


def position(racing=None, *, swarms=SWARMS, honey=None, kujambel=None, rules=None, **state):
    """`racing` gives each swarm's field and order. Without it a race is about to open."""
    rules = GAME.profiles.by_name(None, rules)
    players = {
        player: {"swarms": owned, "honey": (honey or {}).get(player, 0), "kujambel": (kujambel or {}).get(player, 0)}
        for player, owned in swarms.items()
    }
    racers = {swarm: {"field": field, "order": order} for swarm, (field, order) in (racing or {}).items()}
    data = {"race_round": 2 if racing else 0, "players": players, "racing": racers, **state}
    return Position(GAME, rules, GAME.read_state(rules, data))


def state_after(start, **orders):
    return start.advance(orders)[0].state


def played(start, orders, events=()):
    before = start.amended(events)
    return Played(before.rules, before.state, orders, events, start.advance(orders, events)[0].state)


def votes(**swarms):
    """Each player's text, from a letter a player for each swarm: `Brummer="yyna-"`, where `-` casts no vote."""
    words = {"y": "ja", "n": "nein", "a": "Enthaltung"}
    return {
        player: "\n".join(f"Stimme {swarm}: {words[cast[i]]}" for swarm, cast in swarms.items() if cast[i] != "-")
        for i, player in enumerate(SWARMS)
    }


def honey_balances(state):
    return [account.honey for account in state.players.values()]


def read(start, text, player="Anna"):
    return GAME.read(start.rules, start.state, player, text)


def faults(reading):
    return [fault.text.en for line in reading.lines for fault in line.faults]
