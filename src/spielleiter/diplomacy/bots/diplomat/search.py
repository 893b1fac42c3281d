"""The search for a phase's moves.

Every power has a few candidate plans. Regret matching weighs them against each other, as in Gray, Lerer, Bakhtin and
Brown, "Human-Level Performance in No-Press Diplomacy via Equilibrium Search" (2021). In between, each power's weakest
candidate is replaced by a plan that was improved against the others' mixtures.
"""

from typing import NamedTuple

from spielleiter.diplomacy.bots.diplomat.evaluation import evaluate
from spielleiter.diplomacy.bots.diplomat.layout import Geography, Situation, Values
from spielleiter.diplomacy.bots.diplomat.plans import below, change_plan, copy_plan, draw_plan, uniform
from spielleiter.diplomacy.compiled.layout import Array
from spielleiter.jit.compiler import compiled, subroutine

CYCLES, CANDIDATES, PLAUSIBLE, SCENARIOS = 5, 6, 48, 24


class Plans(NamedTuple):
    """Each row of orders holds a plan for every power."""

    plausible: Array
    candidates: Array
    scenarios: Array  # What the powers might do together.
    trial: Array  # Two rows: the best plan so far, and a changed one.
    scores: Array  # [2, scenario]: their values.
    contested: Array  # [power, province]: whether another power's unit stands there or could go there.
    regrets: Array  # [power, candidate]
    mixtures: Array  # [power, candidate]: weights, summed over the iterations.


@compiled
def search(
    geography: Geography,
    values: Values,
    situation: Situation,
    plans: Plans,
    power: int,
    efforts: Array,
    iterations: int,
) -> None:
    """Fill `candidates` and `mixtures`. In each cycle every power improves with its `efforts`, and this one last."""
    _draw_plausible(geography, values, situation, plans)
    for _ in range(CYCLES):
        for turn in range(len(efforts)):
            side = (power + 1 + turn) % len(efforts)
            if efforts[side]:
                _improve(geography, values, situation, plans, side, efforts[side])
        _match_regrets(geography, values, situation, plans, iterations)


@subroutine
def _draw_plausible(geography: Geography, values: Values, situation: Situation, plans: Plans) -> None:
    for power in range(len(plans.mixtures)):
        own = situation.occupied[situation.starts[power] : situation.starts[power + 1]]
        for row in range(PLAUSIBLE):
            noise, plan = values.weights[0].noise, plans.plausible[row]
            draw_plan(geography, situation, values.units[power], plans.contested[power], noise, plan, own)
            if row < CANDIDATES:
                copy_plan(plan, plans.candidates[row], own)


@subroutine
def _choose(weights: Array, random: Array) -> int:
    """An index, in proportion to the positive weights; any index if there are none."""
    chosen, total = below(random, len(weights)), 0.0
    for index in range(len(weights)):
        if weights[index] > 0:
            total += weights[index]
            if uniform(random) * total < weights[index]:
                chosen = index
    return chosen


@subroutine
def _draw_scenario(situation: Situation, plans: Plans, weights: Array, trust: float, orders: Array) -> None:
    """Each power plays a candidate with the probability `trust`, and else a plausible plan."""
    random = situation.random
    for power in range(len(weights)):
        own = situation.occupied[situation.starts[power] : situation.starts[power + 1]]
        if uniform(random) < trust:
            copy_plan(plans.candidates[_choose(weights[power], random)], orders, own)
        else:
            copy_plan(plans.plausible[below(random, PLAUSIBLE)], orders, own)


@subroutine
def _match_regrets(geography: Geography, values: Values, situation: Situation, plans: Plans, iterations: int) -> None:
    """Set `regrets` and `mixtures`. An iteration takes one adjudication for each candidate of each power."""
    orders, scores, regrets = plans.scenarios[0], plans.scores[0], plans.regrets
    for power in range(len(regrets)):
        for row in range(CANDIDATES):
            regrets[power, row] = plans.mixtures[power, row] = 0
    for iteration in range(iterations):
        for power in range(len(regrets)):
            own = situation.occupied[situation.starts[power] : situation.starts[power + 1]]
            if not len(own):
                continue
            _draw_scenario(situation, plans, regrets, values.weights[0].trust, orders)
            total = expected = 0.0
            for row in range(CANDIDATES):
                copy_plan(plans.candidates[row], orders, own)
                scores[row] = evaluate(geography, values, situation, orders, power)
                weight = max(regrets[power, row], 1e-9)
                total += weight
                expected += weight * scores[row]
            for row in range(CANDIDATES):
                # Later iterations count more.
                plans.mixtures[power, row] += (iteration + 1) * max(regrets[power, row], 1e-9) / total
                regrets[power, row] += scores[row] - expected / total


@subroutine
def _improve(geography: Geography, values: Values, situation: Situation, plans: Plans, power: int, effort: int) -> None:
    """Climb from one of the power's candidates for `effort` adjudications, and replace its weakest by the result."""
    own = situation.occupied[situation.starts[power] : situation.starts[power + 1]]
    best, changed, scores, random = plans.trial[0], plans.trial[1], plans.scores, situation.random
    count = min(max(effort // 40, 4), SCENARIOS)
    copy_plan(plans.candidates[_choose(plans.mixtures[power], random)], best, own)
    for row in range(count):
        _draw_scenario(situation, plans, plans.mixtures, values.weights[0].trust, plans.scenarios[row])
        copy_plan(best, plans.scenarios[row], own)
        scores[0, row] = evaluate(geography, values, situation, plans.scenarios[row], power)
    spent = count
    while spent < effort:
        copy_plan(best, changed, own)
        change_plan(geography, situation, plans.contested[power], changed, own)
        gain = squares = 0.0
        first = below(random, count)
        for tried in range(count):
            row = (first + tried) % count
            copy_plan(changed, plans.scenarios[row], own)
            scores[1, row] = evaluate(geography, values, situation, plans.scenarios[row], power)
            spent += 1
            gain += scores[1, row] - scores[0, row]
            squares += (scores[1, row] - scores[0, row]) ** 2
            # Most changes are bad, so give up on one as soon as it looks so.
            if (gain < 0 and gain * gain > 1.9 * squares) or (gain <= 0 and tried >= 7):
                break
        if gain > 0:
            copy_plan(changed, best, own)
            for row in range(count):
                scores[0, row] = scores[1, row]
    weakest = 0
    for row in range(CANDIDATES):
        if plans.mixtures[power, row] < plans.mixtures[power, weakest]:
            weakest = row
    copy_plan(best, plans.candidates[weakest], own)


@compiled
def judge_standing(geography: Geography, values: Values, situation: Situation, holds: Array, power: int) -> float:
    """The value of a position in which nobody moves."""
    return evaluate(geography, values, situation, holds, power)
