"""Decides convoys that depend on each other through cut supports, with Szykman's rule for paradoxes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations, islice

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
        # Those that wait for no other go first, which leaves fewer combinations to try for the rest.
        independent = [army for army in sorted(undecided) if influences[army].isdisjoint(undecided)]
        needs = {
            army: _deciding(army, influences[army] & undecided, failed, stands) for army in independent[:1] or undecided
        }
        group = min((_closure(army, needs) for army in sorted(needs)), key=len)
        consistent = list(islice(_consistent(group, needs, failed, stands), 2))
        if len(consistent) == 1:
            failed |= consistent[0]
        else:
            failed, paradoxical = failed.union(group), paradoxical.union(group)
        undecided.difference_update(group)
    return failed, paradoxical


def _consistent(
    group: list[Province], needs: Mapping[Province, set[Province]], failed: frozenset[Province], stands: Stands
) -> Iterator[frozenset[Province]]:
    """Each set of the group's armies whose failure explains itself. A guess is dropped as soon as it is wrong."""
    last_needed = {army: max(map(group.index, (army, *needs[army]))) for army in group}
    guesses: list[tuple[int, frozenset[Province]]] = [(0, frozenset())]
    while guesses:
        count, guess = guesses.pop()
        if all(stands(army, failed | guess) != (army in guess) for army in group if last_needed[army] == count - 1):
            if count == len(group):
                yield guess
            else:
                guesses += [(count + 1, guess), (count + 1, guess | {group[count]})]


def _subsets(armies: Iterable[Province]) -> Iterator[frozenset[Province]]:
    listed = sorted(armies)
    return (frozenset(some) for size in range(len(listed) + 1) for some in combinations(listed, size))


def _deciding(army: Province, candidates: set[Province], failed: frozenset[Province], stands: Stands) -> set[Province]:
    """Those of the candidates whose arrival really can change whether this army arrives."""
    results = {guess: stands(army, failed | guess) for guess in _subsets(candidates)}
    return {other for other in candidates if any(results[guess] != results[guess | {other}] for guess in results)}


def _closure(army: Province, needs: Mapping[Province, set[Province]]) -> list[Province]:
    found = [army]
    for each in found:
        found += sorted(needs[each].difference(found))
    return found
