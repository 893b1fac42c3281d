"""Decides convoys that depend on each other through cut supports, with Szykman's rule for paradoxes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations

from spielleiter.diplomacy.model.places import Province

# Whether an army's convoy stands if just these armies fail to arrive.
Stands = Callable[[Province, frozenset[Province]], bool]


def failing_convoys(
    influences: Mapping[Province, set[Province]], stands: Stands
) -> tuple[frozenset[Province], frozenset[Province]]:
    """The armies whose convoy fails, and those of them that fail only by Szykman's rule.

    `influences` names, for each convoyed army, the armies whose arrival may affect its fleets. A group of convoys
    that depend on each other, and on no other, is a paradox unless exactly one result is consistent.
    """
    failed: frozenset[Province] = frozenset()
    paradoxical: frozenset[Province] = frozenset()
    undecided = set(influences)
    while undecided:
        needs = {army: _deciding(army, influences[army] & undecided, failed, stands) for army in undecided}
        group = min((_closure(army, needs) for army in sorted(undecided)), key=len)
        consistent = [
            guess
            for guess in _subsets(group)
            if all(stands(army, failed | guess) != (army in guess) for army in sorted(group))
        ]
        if len(consistent) == 1:
            failed |= consistent[0]
        else:
            failed |= group
            paradoxical |= group
        undecided -= group
    return failed, paradoxical


def _subsets(armies: Iterable[Province]) -> Iterator[frozenset[Province]]:
    listed = sorted(armies)
    return (frozenset(some) for size in range(len(listed) + 1) for some in combinations(listed, size))


def _deciding(army: Province, candidates: set[Province], failed: frozenset[Province], stands: Stands) -> set[Province]:
    """Those of the candidates whose arrival really can change whether this army arrives."""
    results = {guess: stands(army, failed | guess) for guess in _subsets(candidates)}
    return {other for other in candidates if any(results[guess] != results[guess | {other}] for guess in results)}


def _closure(army: Province, needs: Mapping[Province, set[Province]]) -> set[Province]:
    found = [army]
    for each in found:
        found += needs[each].difference(found)
    return set(found)
