"""Unclear conditions: the game master is asked only about those that change the position."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from itertools import combinations
from typing import Protocol, TypeVar

from spielleiter.core.errors import printable
from spielleiter.core.postal import Question, RulingNeeded
from spielleiter.diplomacy.judge.facts import Decide
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.orders import Clause
from spielleiter.diplomacy.model.state import Stage, State

# Beyond this many ways to answer, every unclear condition that was met is put to the game master.
MAX_TRIALS = 256


class Resolved(Protocol):
    state: State


ResolvedT = TypeVar("ResolvedT", bound=Resolved)


def with_rulings(
    board: Board, play: Callable[[Decide], ResolvedT], rulings: Mapping[str, bool], ask: bool
) -> ResolvedT:
    """Play under each way to answer the open questions. Without `ask`, all answers are no."""
    questions: dict[str, Question] = {}
    trials: list[tuple[dict[str, bool], ResolvedT]] = []
    pending: list[dict[str, bool]] = [{}]
    answers: dict[str, bool]

    def decide(power: str, stage: Stage, clause: Clause) -> bool:
        key = f"{power}-{stage}-{blake2b(ascii(clause.wording.casefold()).encode(), digest_size=4).hexdigest()}"
        if key in rulings or not ask:
            return rulings.get(key, False)
        if key not in questions:
            text = messages.QUESTION.format(
                power=board.power_title(power), what=messages.QUESTION_TOPICS[stage], wording=printable(clause.wording)
            )
            questions[key] = Question(key, power, text)
        if key not in answers:
            if len(trials) + len(pending) <= MAX_TRIALS:
                pending.append({**answers, key: True})
            answers[key] = False
        return answers[key]

    while pending:
        answers = pending.pop()
        trials.append((answers, play(decide)))
        if len(trials) + len(pending) > MAX_TRIALS:
            raise RulingNeeded(list(questions.values()))
    deciding = set()
    for (one, first), (other, second) in combinations(trials, 2):
        differing = [key for key in one if other.get(key, one[key]) != one[key]]
        if len(differing) == 1 and first.state != second.state:
            deciding.update(differing)
    if deciding:
        raise RulingNeeded([question for key, question in questions.items() if key in deciding])
    return trials[0][1]
