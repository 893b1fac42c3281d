"""Who has won a finished game, and its scores."""

from collections.abc import Sequence

from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State

_POINTS = 100


def victors(state: State) -> list[str]:
    """The power that has reached `centres_to_win`. With a low goal, several may have as many centres."""
    counts = state.centre_counts() if state.phase.stage == "completed" else {}
    return [power for power, count in counts.items() if count == max(counts.values())]


def final_scores(rules: Rules, state: State, agreed: Sequence[str]) -> dict[str, float] | None:
    """Shares of 100 points, or None if centres are the score. Without an agreement or a victor, the survivors share."""
    if rules.scoring == "centres":
        return None
    counts, powers = state.centre_counts(), state.board.powers
    sharing = agreed or victors(state) or [power for power in powers if counts[power] or state.units_of(power)]
    by_squares = rules.scoring == "sum_of_squares" and any(counts[power] for power in sharing)
    weights = {power: counts[power] ** 2 if by_squares else 1 for power in sharing}
    return {power: round(_POINTS * weights.get(power, 0) / (sum(weights.values()) or 1), 2) for power in powers}
