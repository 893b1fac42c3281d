"""Which convoys get through, where armies that they carry cut the supports that decide about them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations

# Whether an army's convoy stands if just these armies fail to arrive.
Stands = Callable[[str, frozenset[str]], bool]


def failing_convoys(influences: Mapping[str, set[str]], stands: Stands) -> tuple[frozenset[str], frozenset[str]]:
    """The armies whose convoy fails, and those of them that fail only by Szykman's rule.

    `influences` names, for each convoyed army, the armies whose arrival may bear on its fleets. A group of convoys
    that hang on each other, and on no other, is a paradox unless exactly one result is consistent.
    """
    failed: frozenset[str] = frozenset()
    paradoxical: frozenset[str] = frozenset()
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


def _subsets(armies: Iterable[str]) -> Iterator[frozenset[str]]:
    listed = sorted(armies)
    return (frozenset(some) for size in range(len(listed) + 1) for some in combinations(listed, size))


def _deciding(army: str, candidates: set[str], failed: frozenset[str], stands: Stands) -> set[str]:
    """Those of the candidates whose arrival really can change this army's fate."""
    results = {guess: stands(army, failed | guess) for guess in _subsets(candidates)}
    return {other for other in candidates if any(results[guess] != results[guess | {other}] for guess in results)}


def _closure(army: str, needs: Mapping[str, set[str]]) -> set[str]:
    found = [army]
    for each in found:
        found += needs[each].difference(found)
    return set(found)
