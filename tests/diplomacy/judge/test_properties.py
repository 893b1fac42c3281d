from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from spielleiter.core.postal import Played
from spielleiter.core.settings import changed
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge.legal_orders import legal_orders_by_unit
from spielleiter.diplomacy.judge.validation import OrderValidator
from spielleiter.diplomacy.judge.winter import BUILDS
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.places import coast_of, province_of
from spielleiter.diplomacy.model.rules import DATC, HOUSE
from spielleiter.diplomacy.notation.plain import read_plain
from spielleiter.diplomacy.notation.reader import read_mail
from tests.diplomacy.positions import STANDARD, crowded
from tests.diplomacy.random_boards import random_board

seeds = st.integers(0, 2**32)
boards = st.just(STANDARD) | st.integers(0, 200).map(random_board)
profiles = st.sampled_from([DATC, HOUSE, replace(HOUSE, beginners=True, beginners_until=1910)])
LISTS = ["Rückzüge alphabetisch", "Aufbau: A Ber, F Lon, A Par, A Vie, F Nap, F StP, A Con"]
GONE = {Cause.NO_WAY_OUT, Cause.NO_RETREAT_ORDER, Cause.RETREAT_CLASH, Cause.DISBANDED, Cause.FORCED}


def season(seed, board):
    state, orders = crowded(seed, seed % 2 == 0, board)
    for power in list(orders)[1::2]:
        builds = [f"A {site}" for site in board.build_sites[power][:6]]
        orders[power] += LISTS if board is STANDARD else [LISTS[0], f"Aufbau: {', '.join(builds)}"]
    return state, orders


def texts(orders):
    return {power: "\n".join(lines) for power, lines in orders.items()}


def shuffled(random, items):
    return random.sample(list(items), len(items))


@given(seeds, profiles, boards)
def test_the_result_does_not_depend_on_the_order_of_orders_powers_or_units(seed, rules, board):
    rules = changed(rules, {"board": board})
    state, orders = season(seed, board)
    random = Random(seed)
    mixed_state = replace(state, units=dict(shuffled(random, state.units.items())))
    mixed = {power: shuffled(random, orders[power]) for power in shuffled(random, orders)}
    first, second = GAME.resolve(rules, state, texts(orders)), GAME.resolve(rules, mixed_state, texts(mixed))
    assert GAME.write_state(first.state) == GAME.write_state(second.state)
    assert [each for each in first.typed_outcomes() if each.unit] == [e for e in second.typed_outcomes() if e.unit]


@given(seeds, boards)
def test_the_moves_do_not_depend_on_which_power_is_which(seed, board):
    state, orders = crowded(seed, board=board)
    other = dict(zip(board.powers, shuffled(Random(seed), board.powers), strict=True))

    def renamed(units):
        return {province: replace(unit, power=other[unit.power]) for province, unit in units.items()}

    first = GAME.resolve(DATC, state, texts(orders)).state
    swapped = {other[power]: lines for power, lines in orders.items()}
    second = GAME.resolve(DATC, replace(state, units=renamed(state.units)), texts(swapped)).state
    assert (renamed(first.units), renamed(first.dislodged), first.retreats) == (
        second.units,
        second.dislodged,
        second.retreats,
    )


@given(seeds, profiles, boards)
def test_units_come_and_go_only_as_the_outcomes_say(seed, rules, board):
    rules = changed(rules, {"board": board})
    state, orders = season(seed, board)
    played = GAME.resolve(rules, state, texts(orders))
    count = Counter((unit.power, unit.kind) for unit in state.units.values())
    for outcome in played.later_outcomes:
        if outcome.unit:
            count[outcome.power, outcome.unit.kind] += (outcome.cause in BUILDS) - (outcome.cause in GONE)
    after = GAME.read_state(rules, GAME.write_state(played.state))
    assert +count == Counter((unit.power, unit.kind) for unit in (*after.units.values(), *after.dislodged.values()))
    assert min(count.values()) >= 0
    assert Counter(each.unit for each in played.typed_outcomes() if each.stage == "movement" and each.unit) == Counter(
        state.units.values()
    )


@given(seeds, profiles, boards)
def test_the_disclosed_orders_give_the_same_position(seed, rules, board):
    rules = changed(rules, {"board": board})
    state, orders = season(seed, board)
    after = GAME.resolve(rules, state, texts(orders)).state
    disclosed = GAME.disclose(Played(rules, state, texts(orders), (), after))
    assert GAME.resolve(rules, state, disclosed).state == after


@pytest.mark.parametrize("seed", range(8))
def test_the_list_of_legal_orders_is_exactly_what_the_adjudicator_accepts(seed):
    board = STANDARD if seed < 3 else random_board(seed)
    state, _ = crowded(seed, board=board)
    state = replace(state, units=dict(Random(seed).sample(list(state.units.items()), min(35, len(state.units)))))
    for unit in list(state.units.values())[:4]:
        tried = [f"{unit} H", *(f"{unit} - {place} VIA" for place in board.provinces)]
        tried += [f"{unit} - {place}" for place in board.steps[unit.kind][unit.place]]
        for other in state.units.values():
            tried += [
                f"{unit} S {other}",
                *(f"{unit} {v} {other} - {place}" for v in "SC" for place in board.provinces),
            ]
        accepted = set()
        for order in read_plain(board, "\n".join(tried)).orders:
            validator = OrderValidator(board, DATC, state.units)
            validator.check(unit.power, [order])
            accepted.update(validator.legal_orders.values())
        listed = legal_orders_by_unit(state, unit.power)[unit]
        assert accepted == set(listed)
        assert GAME.options(DATC, state, unit.power)["moves"][str(unit)] == list(map(str, listed))


@given(seeds)
def test_the_quick_reader_agrees_with_the_full_one(seed):
    text = "\n".join([*sum(crowded(seed)[1].values(), []), "F STP/NC B", "WAIVE", "A PRU D"])  # noqa: RUF017
    assert read_plain(STANDARD, text) == read_mail(crowded(seed)[0], "GERMANY", text).sheet


def respelt(random, board, legal_order):
    """An order in one of the spellings that the rules name."""

    def place(code):
        province = board.provinces[province_of(code)]
        name = random.choice(
            [province_of(code), province_of(code).title(), province.german, province.english, *province.aliases]
        )
        coast = coast_of(code)
        german = {"NC": ("nk", "Nordküste"), "SC": ("sk", "Südküste"), "EC": ("ok", "Ostküste"), "WC": ("wk",)}.get(
            coast, ()
        )
        return name + (random.choice(["/{}", "({})", " ({})"]).format(random.choice([coast, *german])) if coast else "")

    def unit(each):
        return random.choice([f"{each.kind} "] * 3 + [""]) + place(each.place)

    arrow = random.choice([" - ", "-", " – ", " — ", " -> ", "->", " => ", " : "])
    target = arrow + place(legal_order.target) if legal_order.target else ""
    verb = {
        "hold": [" xxx", "-xxx", " H", " hld", " holds", " hält"],
        "move": [target + random.choice([" VIA", " via Convoy"]) * legal_order.via],
        "support": [
            " S ",
            " S: ",
            " supports ",
            " unterstützt ",
            f" S {board.power_title(legal_order.unit.power).de} ",
        ],
        "convoy": [" C ", " C: ", " convoys "],
    }[legal_order.verb]
    text = unit(legal_order.unit) + random.choice(verb)
    if legal_order.other:
        text += unit(legal_order.other) + (target or random.choice(["", " xxx"]))
    return random.choice([str, str, str.lower, str.upper])(text)


@given(seeds, boards)
def test_every_spelling_of_an_order_means_the_same(seed, board):
    state, orders = crowded(seed, board=board)
    random = Random(seed)
    legal_orders = GAME.resolve(HOUSE, state, texts(orders)).movement.legal_orders
    for power in orders:
        own = [legal_order for legal_order in legal_orders.values() if legal_order.unit.power == power]
        lines = [respelt(random, board, legal_order) for legal_order in own]
        text = random.choice(["\n", "\n\n", "\n- ", ", ", "; "]).join(lines)
        assert GAME.read(HOUSE, state, power, text).summary == list(map(str, own)), text
