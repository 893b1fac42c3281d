"""What the fleets of a position could carry: for an army's shore, all targets at once.

A set of provinces is an integer with one bit for each, so that one pass over the fleets serves every target.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress

from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.places import Province

Fleets = frozenset[Province]
# Whether some route needs a fleet is NP-complete to decide: it asks for an induced path through a vertex. So only this
# many chains of fleets from one shore are listed. With every sea occupied, the standard board has at most 40.
MAX_CHAINS = 500
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class _Bits:
    """A board's provinces as bits, in alphabetical order."""

    def __init__(self, board: Board) -> None:
        self._codes = sorted(board.provinces)
        self.of = {code: 1 << index for index, code in enumerate(self._codes)}
        self.shores = self.of_all(board.shores)
        self.around = {code: self.of_all(codes) for code, codes in board.fleet_neighbours.items()}

    def of_all(self, codes: Iterable[Province]) -> int:
        return sum(map(self.of.__getitem__, codes))

    def listed(self, bits: int) -> list[Province]:
        return list(compress(self._codes, bin(bits)[:1:-1].encode().translate(_DIGITS)))


_bits = lru_cache(maxsize=32)(_Bits)


class FleetNetwork:
    """Make one with `fleet_network`. Results are kept for each shore that is asked about."""

    def __init__(self, board: Board, fleets: Fleets) -> None:
        self._board, self._bits, self.fleets = board, _bits(board), fleets
        self._onward = {fleet: board.fleet_neighbours[fleet] & fleets for fleet in fleets}
        self._listed = cache(self._bits.listed)
        self._needed: dict[Province, Mapping[Province, int]] = {}
        self._bypasses: dict[Province, Mapping[Province, int]] = {}

    def targets(self, origin: Province) -> Mapping[Province, Sequence[Province]]:
        """For each fleet, the shores to which some route from the origin needs it, in alphabetical order."""
        return {fleet: self._listed(shores) for fleet, shores in self._needed_from(origin).items() if shores}

    def needs(self, fleet: Province, origin: Province, target: Province) -> bool:
        """Whether the fleet is on a route from which no fleet could be left out."""
        return bool(self._needed_from(origin).get(fleet, 0) & self._bits.of.get(target, 0))

    def destinations(self, origin: Province) -> Sequence[Province]:
        """The shores to which the fleets could carry an army, in alphabetical order."""
        reached = 0
        for shores in self._needed_from(origin).values():
            reached |= shores
        return self._listed(reached)

    def destinations_without(self, fleet: Province, origin: Province, among: Iterable[Province]) -> list[Province]:
        """Those of the shores, none of which holds a convoying fleet, that the other fleets link to the origin."""
        if origin not in self._bypasses:
            own, first = self._bits.of, self._first(origin)
            # For each fleet, those without which it is still linked to the origin.
            others = {each: ~own[each] for each in self.fleets}
            self._bypasses[origin] = _spread({each: others[each] for each in first}, self._onward, others)
        bypasses, bit = self._bypasses[origin], self._bits.of[fleet]
        return [shore for shore in among if any(bypasses[last] & bit for last in self._back[shore])]

    def _first(self, origin: Province) -> Fleets:
        return self._board.fleet_neighbours[origin] & self.fleets

    @cached_property
    def _back(self) -> Mapping[Province, list[Province]]:
        """For each province, the fleets that lead to it."""
        back: dict[Province, list[Province]] = {code: [] for code in self._board.provinces}
        for fleet in self.fleets:
            for code in self._board.fleet_neighbours[fleet]:
                back[code].append(fleet)
        return back

    def _needed_from(self, origin: Province) -> Mapping[Province, int]:
        if origin not in self._needed:
            exact = self.by_chains(origin)
            self._needed[origin] = self.by_spreading(origin) if exact is None else exact
        return self._needed[origin]

    def by_chains(self, origin: Province) -> Mapping[Province, int] | None:
        """For each fleet exactly the targets that need it; None if there are more than `MAX_CHAINS` chains."""
        own, around, onward = self._bits.of, self._bits.around, self._onward
        # A chain is its last fleet, the fleets that cannot come next, the shores that a shorter one already serves, and
        # the number of the chain that it extends.
        chains = [(fleet, around[origin], own[origin] | own[fleet], -1) for fleet in self._first(origin)]
        for number, (last, barred, served, _) in enumerate(chains):
            if number == MAX_CHAINS:
                return None
            for fleet in onward[last]:
                if not barred & own[fleet]:
                    chains.append((fleet, barred | around[last], served | around[last], number))
        needed: dict[Province, int] = {}
        further = [0] * (len(chains) + 1)
        for number in reversed(range(len(chains))):
            last, _, served, shorter = chains[number]
            shores = further[number] | (around[last] & self._bits.shores & ~served)
            further[shorter] |= shores
            needed[last] = needed.get(last, 0) | shores
        return needed

    def by_spreading(self, origin: Province) -> Mapping[Province, int]:
        """For each fleet every target that needs it, and perhaps more: those to which it leads by no plain detour."""
        own, around, first = self._bits.of, self._bits.around, self._first(origin)
        shores = self._bits.shores & ~own[origin]
        # A route goes on from a fleet only to targets that it does not touch, and never comes back to a first fleet.
        passing = {fleet: shores & ~own[fleet] & ~around[fleet] for fleet in self.fleets}
        ahead = _spread({fleet: passing[fleet] for fleet in first}, self._onward, passing)
        landing = {fleet: shores & around[fleet] for fleet in first}
        for before, targets in ahead.items():
            for fleet in self._onward[before] - first:
                landing[fleet] = landing.get(fleet, 0) | (targets & around[fleet])
        needed = _spread(landing, {**self._back, **dict.fromkeys(first, ())}, ahead)
        doubtful = needed.keys() - first
        while doubtful:
            fleet, bridged = doubtful.pop(), 0
            for before, after in self._bridges[fleet]:
                bridged |= needed[before] & passing[before] & needed[after]
            if (kept := needed[fleet] & (bridged | around[fleet])) != needed[fleet]:
                needed[fleet] = kept
                doubtful |= self._onward[fleet].union(self._back[fleet]) - first
        return needed

    @cached_property
    def _bridges(self) -> Mapping[Province, list[tuple[Province, Province]]]:
        """For each fleet, the pairs of others that it links and that do not touch."""
        onward = self._onward
        return {
            fleet: [
                (before, after) for before in self._back[fleet] for after in onward[fleet] - onward[before] - {before}
            ]
            for fleet in self.fleets
        }


def _spread(
    start: Mapping[Province, int], borders: Mapping[Province, Iterable[Province]], admitted: Mapping[Province, int]
) -> dict[Province, int]:
    """Passes each fleet's bits on across the borders, as far as the fleets in `admitted` let them in."""
    missing = {fleet: bits & ~start.get(fleet, 0) for fleet, bits in admitted.items()}
    newest = start
    while newest:
        arrived: dict[Province, int] = {}
        for fleet, bits in newest.items():
            for other in borders[fleet]:
                if more := bits & missing[other]:
                    missing[other] ^= more
                    arrived[other] = arrived.get(other, 0) | more
        newest = arrived
    return {fleet: (bits ^ missing[fleet]) | start.get(fleet, 0) for fleet, bits in admitted.items()}


fleet_network = lru_cache(maxsize=32)(FleetNetwork)
