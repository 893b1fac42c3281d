"""Whole races of arbitrary orders. The sums are worked out from the states and votes, not from the bookings."""

from hypothesis import given, settings
from hypothesis import strategies as st

from spielleiter.beerace.game import GAME
from spielleiter.beerace.model.rules import Rules
from spielleiter.core.settings import settings_of
from tests.beerace.support import SWARMS, played, position

ALL_SWARMS = [swarm for owned in SWARMS.values() for swarm in owned]
RULINGS = st.fixed_dictionaries(
    {},
    optional={
        "overdraft": st.booleans(),
        "line_step": st.integers(0, 4),
        **{name: st.sampled_from(one.choices) for name, one in settings_of(Rules).items() if one.choices},
    },
)


def random_orders(random, owned):
    lines = [f"Stimme {swarm}: {random.choice(['ja'] * 5 + ['nein', 'Enthaltung', '?'])}" for swarm in ALL_SWARMS]
    for swarm in owned:
        order = random.choice([*range(8), "wenn Wabe fliegt dann 6, sonst 1", "wenn Honig Dora > 3 dann 5"])
        lines.append(f"{swarm}: {order}")
    lines.append("Start: " + ", ".join(random.sample(ALL_SWARMS, random.randint(0, 5))))
    return "\n".join([*lines, f"Umtausch: {random.choice(['Punkte', 'Kujambel', ''])}"])


def random_rounds(random, rules=None):
    honey, money = ({player: random.randrange(most) for player in SWARMS} for most in (70, 1500))
    now = position(honey=honey, kujambel=money, rules=rules)
    for _ in range(16):
        orders = {player: random_orders(random, owned) for player, owned in SWARMS.items() if random.random() < 0.85}
        later, resolution = now.advance(orders)
        yield now, orders, resolution
        now = later


def total(state, currency):
    return sum(getattr(holder, currency, 0) for holder in (*state.players.values(), state.foundation))


@given(st.randoms(use_true_random=True))
def test_no_kujambel_or_point_appears_or_vanishes_except_by_conversion(random):
    for now, _, resolution in random_rounds(random):
        before, after = now.state, resolution.state
        new_money = total(after, "kujambel") + after.pot - total(before, "kujambel") - before.pot
        new_points = total(after, "points") - total(before, "points")
        if before.opens_race:  # A jar is worth 10 Kujambel to everybody, and a point is worth 100.
            assert (new_money + 100 * new_points, total(after, "honey")) == (10 * total(before, "honey"), 0)
        else:
            assert (new_money, new_points) == (0, 0)
        assert all(account.kujambel >= 0 for account in after.players.values())


@given(st.randoms(use_true_random=True))
def test_no_jar_appears_or_vanishes_except_as_a_reward_or_by_doubling(random):
    for now, _, resolution in random_rounds(random):
        before, after, owners = now.state, resolution.state, now.state.owners()
        if before.opens_race:
            continue
        rewards = 0
        for swarm, cast in after.last_votes.items():
            flown = resolution.fields[swarm] - before.racing[swarm].field
            against = [voter for voter, vote in cast.items() if vote != "yes"]
            if len(cast) > 2 and len(against) == 1 and against != [owners[swarm]]:
                rewards += 2 * flown * (cast[against[0]] == "no")
            else:
                rewards += flown * len(cast.keys() - against - {owners[swarm]})
        doubled = sum(after.players[owner].honey / 2 for owner in {owners[swarm] for swarm in resolution.winners})
        assert total(after, "honey") == total(before, "honey") + rewards + doubled
        assert all(account.honey >= 0 for account in after.players.values())


@settings(max_examples=20)
@given(st.randoms(use_true_random=True), RULINGS)
def test_under_any_rulings_states_are_read_back_and_the_disclosed_orders_give_the_same_round(random, rules):
    for now, orders, resolution in random_rounds(random, rules):
        assert GAME.read_state(now.rules, GAME.write_state(resolution.state)) == resolution.state
        secret = played(now, orders)
        public = played(now, GAME.disclose(secret))
        assert public.after == resolution.state
        assert GAME.report(public, "de") == GAME.report(secret, "de")
