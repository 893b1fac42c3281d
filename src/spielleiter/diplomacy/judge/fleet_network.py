"""What the fleets of a position could carry: for an army's shore, all targets at once.

A set of provinces is an integer with one bit for each, so that one pass over the fleets serves every target.
Several origins' sets are packed side by side in one integer, so that the pass serves those origins too.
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
        self.codes = sorted(board.provinces)
        self.of = {code: 1 << index for index, code in enumerate(self.codes)}
        self.shores = self.of_all(board.shores)
        self.around = {code: self.of_all(codes) for code, codes in board.fleet_neighbours.items()}

    def of_all(self, codes: Iterable[Province]) -> int:
        return sum(map(self.of.__getitem__, codes))

    def listed(self, bits: int) -> list[Province]:
        return list(compress(self.codes, bin(bits)[:1:-1].encode().translate(_DIGITS)))


_bits = lru_cache(maxsize=32)(_Bits)


class _Packing:
    """Packs a set of provinces for each of some origins into one integer."""

    def __init__(self, board: Board, fleets: Fleets, origins: Sequence[Province]) -> None:
        self.shifts = {origin: index * len(board.provinces) for index, origin in enumerate(origins)}
        self._whole = (1 << len(board.provinces)) - 1
        # Multiplying a set by this gives it to every origin.
        self.each = sum(1 << shift for shift in self.shifts.values())
        # For each fleet, all bits of the origins that it touches.
        self.first = dict.fromkeys(fleets, 0)
        for origin, shift in self.shifts.items():
            for fleet in board.fleet_neighbours[origin] & fleets:
                self.first[fleet] |= self._whole << shift

    def unpacked(self, packed: Mapping[Province, int]) -> dict[Province, Mapping[Province, int]]:
        return {
            origin: {fleet: bits >> shift & self._whole for fleet, bits in packed.items()}
            for origin, shift in self.shifts.items()
        }


class FleetNetwork:
    """Make one with `fleet_network`. Results are kept for each shore that is asked about."""

    def __init__(self, board: Board, fleets: Fleets) -> None:
        self._board, self._bits, self.fleets = board, _bits(board), fleets
        self._onward = {fleet: board.fleet_neighbours[fleet] & fleets for fleet in fleets}
        self._fleet_bits = self._bits.of_all(fleets)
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
            self._find_bypasses([*{origin, *self._needed} - self._bypasses.keys()])
        bypasses, bit = self._bypasses[origin], self._bits.of[fleet]
        return [shore for shore in among if any(bypasses[last] & bit for last in self._back[shore])]

    def _find_bypasses(self, origins: Sequence[Province]) -> None:
        """For each origin and fleet, the other fleets without which it is still linked to the origin."""
        packing, own = _Packing(self._board, self.fleets, origins), self._bits.of
        others = {fleet: (self._fleet_bits ^ own[fleet]) * packing.each for fleet in self.fleets}
        start = {fleet: others[fleet] & bits for fleet, bits in packing.first.items() if bits}
        self._bypasses |= packing.unpacked(_spread(start, self._onward, others))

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
            self.prepare([origin])
        return self._needed[origin]

    def prepare(self, origins: Sequence[Province]) -> None:
        """Works out several origins in one pass, which is quicker than asking about each."""
        exact = {origin: self.by_chains(origin) for origin in origins if origin not in self._needed}
        self._needed |= {origin: needed for origin, needed in exact.items() if needed is not None}
        if too_many := [origin for origin, needed in exact.items() if needed is None]:
            self._needed |= self.by_spreading(too_many)

    def by_chains(self, origin: Province) -> Mapping[Province, int] | None:
        """For each fleet exactly the targets that need it; None if there are more than `MAX_CHAINS` chains."""
        own, around, codes, fleets = self._bits.of, self._bits.around, self._bits.codes, self._fleet_bits
        # A chain is its last fleet, the fleets that may still join it, the shores that a shorter one serves, and
        # the number of the chain that it extends.
        chains = [(fleet, fleets & ~around[origin], own[origin] | own[fleet], -1) for fleet in self._first(origin)]
        for number, (last, free, served, _) in enumerate(chains):
            if following := free & around[last]:
                free, served = free ^ following, served | around[last]
                while following:
                    fleet = codes[following.bit_length() - 1]
                    following ^= own[fleet]
                    chains.append((fleet, free, served, number))
                if len(chains) > MAX_CHAINS:
                    return None
        needed: dict[Province, int] = {}
        further = [0] * (len(chains) + 1)
        for number in reversed(range(len(chains))):
            last, _, served, shorter = chains[number]
            shores = further[number] | (around[last] & self._bits.shores & ~served)
            further[shorter] |= shores
            needed[last] = needed.get(last, 0) | shores
        return needed

    def by_spreading(self, origins: Sequence[Province]) -> dict[Province, Mapping[Province, int]]:
        """By origin and fleet, every target that needs it and perhaps more: those that it serves by no plain detour."""
        packing, own = _Packing(self._board, self.fleets, origins), self._bits.of
        around, first = {fleet: self._bits.around[fleet] * packing.each for fleet in self.fleets}, packing.first
        shores = sum((self._bits.shores & ~own[origin]) << shift for origin, shift in packing.shifts.items())
        # A route goes on from a fleet only to targets that it does not touch, and never comes back to a first fleet.
        passing = {fleet: shores & ~(own[fleet] * packing.each | around[fleet]) for fleet in self.fleets}
        ahead = _spread({fleet: passing[fleet] & bits for fleet, bits in first.items() if bits}, self._onward, passing)
        landing = {fleet: shores & around[fleet] & first[fleet] for fleet in self.fleets}
        for before, targets in ahead.items():
            for fleet in self._onward[before]:
                landing[fleet] |= targets & around[fleet]
        needed = _spread(landing, self._back, ahead, first)
        doubtful = set(self.fleets)
        while doubtful:
            fleet = doubtful.pop()
            bridged = around[fleet] | first[fleet]
            for before, after in self._bridges[fleet]:
                bridged |= needed[before] & passing[before] & needed[after]
            if (kept := needed[fleet] & bridged) != needed[fleet]:
                needed[fleet] = kept
                doubtful |= self._onward[fleet].union(self._back[fleet])
        return packing.unpacked(needed)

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
    start: Mapping[Province, int],
    borders: Mapping[Province, Iterable[Province]],
    admitted: Mapping[Province, int],
    held: Mapping[Province, int] | None = None,
) -> dict[Province, int]:
    """Passes each fleet's bits on across the borders, as far as `admitted` lets them in and `held` lets them out."""
    missing = {fleet: bits & ~start.get(fleet, 0) for fleet, bits in admitted.items()}
    newest = start
    while newest:
        arrived: dict[Province, int] = {}
        for fleet, bits in newest.items():
            leaving = bits & ~held[fleet] if held else bits
            for other in borders[fleet]:
                if more := leaving & missing[other]:
                    missing[other] ^= more
                    arrived[other] = arrived.get(other, 0) | more
        newest = arrived
    return {fleet: (bits ^ missing[fleet]) | start.get(fleet, 0) for fleet, bits in admitted.items()}


fleet_network = lru_cache(maxsize=32)(FleetNetwork)
