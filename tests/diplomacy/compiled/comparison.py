"""Plays random crowded positions with both adjudicators, and compares them.

The tests play a few hundred. For more: python -m tests.diplomacy.compiled.comparison POSITIONS
"""

import sys
from collections import Counter
from random import Random

import numpy as np

from spielleiter.diplomacy.compiled import DiplomacyBatch, layout
from spielleiter.diplomacy.compiled.codes import write_orders
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge.legal_orders import every_order, options
from spielleiter.diplomacy.model.board import ARMY, FLEET, shipped_board
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.state import read_state, write_state
from tests.diplomacy.random_boards import random_board

SETTINGS = {
    "support_invalid_moves": [True, False],
    "disband_distance": ["home", "owned"],
    "disband_fleet_routes": [True, False],
    "disband_spares_centres": [True, False],
    "disband_alphabet": ["codes", "german", "english"],
}


def some_batch(seed):
    """Half are on the standard board, and one in thirty has more chains of fleets than are listed."""
    random = Random(seed)
    if seed % 2 == 0:
        board = shipped_board()
    else:
        board = random_board(seed, width=9, height=8, seas=0.75) if seed % 30 == 9 else random_board(seed)
    rules = {name: random.choice(values) for name, values in SETTINGS.items()}
    return DiplomacyBatch(
        1, random.choice(["datc", "house"]), board=board, centres_to_win=len(board.centres) * 2 // 3, **rules
    )


def crowded_state(random, board):
    powers = random.sample(board.powers, random.randint(2, len(board.powers)))
    units, taken = {power: [] for power in powers}, set()
    for kind, share in ((FLEET, 0.35), (ARMY, random.uniform(0.4, 0.9))):
        for place in board.steps[kind]:
            if province_of(place) not in taken and random.random() < (0.85 if place in board.seas else share):
                taken.add(province_of(place))
                units[random.choice(powers)].append(f"{kind} {place}")
    centres = {power: [] for power in board.powers}
    for centre in sorted(board.centres):
        centres[random.choice(board.powers)].append(centre)
    return {"phase": f"{random.choice('SF')}1905M", "units": units, "centres": centres}


def some_orders(random, batch, mask):
    """Codes in which most supports and convoys match a move, many moves attack fleets, and a few are illegal."""
    codes, count = batch._codes, len(batch.provinces)
    legal = np.flatnonzero(mask)
    provinces, orders = codes.provinces[legal], codes.orders[legal]
    verb, other, aim = orders["verb"], orders["other"], orders["aim"]

    starts = np.searchsorted(provinces, np.arange(count))

    def best(scores):
        scores = scores + random.random(len(legal))
        return np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[provinces])

    chosen = best(0.3 * (verb != layout.HOLD))
    if batch.phase[0] in (layout.SPRING, layout.AUTUMN):
        at_sea = batch._tables.provinces["convoys"]
        by_sea = random.random(count) < random.uniform(0.2, 0.9)
        moves = best(2 * (verb == layout.MOVE) + 3 * ((verb == layout.VIA) & by_sea[provinces]) + 0.3 * at_sea[aim])
        moving = (random.random(count) < np.where(at_sea, 0.25, 0.55)) & (verb[moves] != layout.HOLD)
        aims = np.where(moving, aim[moves], np.arange(count))
        matching = (verb >= layout.SUPPORT_HOLD) & (aims[other] == aim)
        chosen = np.where(moving, moves, best(matching * (0.9 + 0.4 * (verb == layout.CONVOY) + 0.3 * at_sea[aim])))
    given = legal[chosen] - batch.order_offsets[:-1]
    # Low codes are moves.
    wrong = random.integers(np.minimum(batch.order_counts, random.choice([8, 10**9])))
    return np.where(random.random(count) < 0.04, wrong, given)


def playable(batch, given):
    """Without the orders that the notation reads as another one, or that belong to another phase."""
    orders = batch._codes.orders[batch.order_offsets[:-1] + given]
    verb, target, unit = orders["verb"], orders["target"], batch.unit[0]
    if batch.phase[0] == layout.WINTER:
        return np.where((verb >= layout.BUILD_ARMY), given, 0)
    moving = batch.phase[0] in (layout.SPRING, layout.AUTUMN)
    unit = unit if moving else batch.dislodged[0]
    reach, with_coast = batch._tables.reaches[unit, target], target != orders["aim"]
    # The notation finds an army's convoy and a fleet's only coast, and ignores a coast that is named for an army.
    mended = (verb == layout.MOVE) & ((reach == 1) | ((unit & 1 == layout.ARMY) & (reach == 0)))
    mended |= with_coast & (batch.unit[0][orders["other"]] & 1 == layout.ARMY) & (verb == layout.SUPPORT_MOVE)
    this_phase = verb <= layout.CONVOY if moving else (verb == layout.MOVE) | (verb == layout.DISBAND)
    return np.where(this_phase & ~mended, given, 0)


def assert_same_legal_orders(batch, state, mask):
    listed = [order for power in batch.powers for order in every_order(options(batch.rules, state, power))]
    numbering, codes, cells = batch._numbering, batch._codes, batch._cells[0]
    stage, legal = state.phase.stage, np.flatnonzero(mask)
    orders = codes.orders[legal]
    # The list leaves out the supports that name a coast.
    keep = (orders["verb"] != layout.SUPPORT_MOVE) | (orders["target"] == orders["aim"])
    keep &= (orders["verb"] != layout.HOLD) | ((cells["unit"][codes.provinces[legal]] >= 0) & (stage == "movement"))
    units = cells["dislodged" if stage == "retreat" else "unit"]
    own = set(write_orders(numbering, units, codes.provinces[legal[keep]], orders[keep], stage == "retreat"))
    assert own == set(listed) - {"WAIVE"}, own ^ set(listed)


def compare(seed, positions, masks_every):
    """Plays each position until the next moves. Returns counts of what happened."""
    batch, random, generator, seen = some_batch(seed), Random(seed), np.random.default_rng(seed), Counter()
    rules = batch.rules
    for number in range(positions):
        batch.set_state(0, crowded_state(random, rules.board))
        state = read_state(rules.board, batch.state(0))
        while True:
            mask = batch.legal_mask()[0]
            if number % masks_every == 0:
                assert_same_legal_orders(batch, state, mask)
                seen["masks"] += 1
            given = playable(batch, some_orders(generator, batch, mask))
            orders = batch.decode(0, given)
            played = GAME.resolve(rules, state, {power: "\n".join(own) for power, own in orders.items()})
            batch.step([given])
            own, plain = batch.state(0), write_state(played.state)
            assert own == plain, (seed, number, write_state(state), orders, own, plain)
            seen[state.phase.stage] += 1
            if played.movement:
                seen["convoys that arrive"] += len(played.movement.routes) - len(played.movement.not_arriving)
                seen["paradoxes"] += bool(played.movement.paradoxical)
                seen["illegal orders"] += len(played.rejections)
            state = played.state
            if state.phase.stage in ("movement", "completed"):
                break
    return seen


if __name__ == "__main__":
    total = Counter()
    for seed in range(int(sys.argv[1]) // 200):
        total += compare(seed, 200, masks_every=100)
        print("equal so far:", dict(total), flush=True)
