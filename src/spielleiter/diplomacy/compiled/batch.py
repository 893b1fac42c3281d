"""Many positions on one board, played a phase at a time."""

import copy
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, quoted, unknown
from spielleiter.core.settings import with_files
from spielleiter.diplomacy.compiled import layout
from spielleiter.diplomacy.compiled.codes import codes_of, read_order, write_orders
from spielleiter.diplomacy.compiled.layout import NONE, Array, new_scratch
from spielleiter.diplomacy.compiled.masks import fill_masks
from spielleiter.diplomacy.compiled.phases import play_phases
from spielleiter.diplomacy.compiled.tables import header_of, numbering_of, tables_of
from spielleiter.diplomacy.model.rules import PROFILES, Rules
from spielleiter.diplomacy.model.state import State, opening, read_state, write_state

_RETREATS = (layout.SPRING_RETREATS, layout.AUTUMN_RETREATS)


def _read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


class DiplomacyBatch:
    """`games` positions, all at the opening. Any rule can be set by name, such as `board`.

    An order is a code: its number among the orders of its province. 0 is no order, so the unit holds, the dislodged
    unit is disbanded, or nothing is built. The arrays are read-only, and change with each step.
    """

    def __init__(self, games: int = 1, profile: str | Path = "datc", **rules: object) -> None:
        if isinstance(games, bool) or not isinstance(games, int | np.integer) or games < 1:
            raise BadSetting(f"games must be a whole number from 1, not {quoted(games)}")
        self.rules = replace(PROFILES.load(profile, with_files(Rules, rules)), round="phase")
        if self.rules.beginners or rules.get("round", "phase") != "phase":
            raise BadSetting("a batch plays one phase a step, without the beginners' exceptions")
        self._numbering = numbering = numbering_of(self.rules.board)
        self._tables, self._codes = tables_of(self.rules), codes_of(numbering)
        self.powers, self.provinces = self.rules.board.powers, numbering.provinces
        # The name of each unit's number.
        self.unit_names = numbering.unit_names
        # How many codes each province has, and where they begin in a mask.
        self.order_counts = _read_only(np.diff(self._codes.offsets))
        self.order_offsets = _read_only(self._codes.offsets)
        self._scratch = new_scratch(len(self.provinces), len(self.powers))
        self._headers = np.zeros(games, layout.HEADER)
        self._cells = np.zeros((games, len(self.provinces)), layout.CELL)
        self._retreats = np.zeros((*self._cells.shape, numbering.steps.shape[1]), bool)
        self.reset()

    def __len__(self) -> int:
        return len(self._headers)

    def _field(self, name: str) -> Array:
        return _read_only((self._headers if name in (layout.HEADER.names or ()) else self._cells)[name])

    year = property(lambda self: self._field("year"), doc="[games]")
    phase = property(lambda self: self._field("phase"), doc="[games]: 0 to 5 for SM, SR, FM, FR, WA and COMPLETED")
    done = property(lambda self: self._field("done"), doc="[games]")
    unit = property(lambda self: self._field("unit"), doc="[games, provinces]: an index of `unit_names`, or -1")
    power = property(lambda self: self._field("power"), doc="[games, provinces]: the unit's power, or -1")
    owner = property(lambda self: self._field("owner"), doc="[games, provinces]: the centre's owner, or -1")
    dislodged = property(lambda self: self._field("dislodged"), doc="Like `unit`, for dislodged units.")
    dislodged_power = property(lambda self: self._field("dislodged_power"), doc="Like `power`, for dislodged units.")

    @property
    def centres(self) -> Array:
        """[games, powers]: how many centres each power owns."""
        counts: Array = (self.owner[:, None, :] == np.arange(len(self.powers))[:, None]).sum(axis=2)
        return counts

    @property
    def ordered_by(self) -> Array:
        """[games, provinces]: the power whose order counts there in this phase, or -1."""
        phase = self.phase[:, None]
        retreating = (phase == _RETREATS[0]) | (phase == _RETREATS[1])
        building = (phase == layout.WINTER) & (self.unit == NONE)
        powers = np.where(retreating, self.dislodged_power, np.where(building, self.owner, self.power))
        return np.where(self.done[:, None], NONE, powers)

    def step(self, orders: ArrayLike) -> None:
        """Play one phase of every game that is not over. `orders` are codes, [games, provinces].

        An illegal order counts as none, as in the rules. Raises `Refused`, and changes nothing, for a bad array.
        """
        given = self.checked_codes(orders, self._cells.shape)
        play_phases(self._tables, self._codes, self._scratch, self._headers, self._cells, self._retreats, given)

    def legal_mask(self) -> Array:
        """[games, orders]: whether each order is legal. A province's codes begin at its entry of `order_offsets`."""
        masks = np.zeros((len(self), len(self._codes.orders)), bool)
        fill_masks(self._tables, self._codes, self._scratch, self._headers, self._cells, self._retreats, masks)
        return masks

    def take(self, games: ArrayLike) -> Self:
        """A new batch with copies of these games, which may repeat."""
        chosen = self._games(games)
        batch = copy.copy(self)
        batch._headers, batch._cells = self._headers[chosen], self._cells[chosen]
        batch._retreats = self._retreats[chosen]
        batch._scratch = new_scratch(len(self.provinces), len(self.powers))
        return batch

    def reset(self, games: ArrayLike | None = None) -> None:
        """Put these games, or all, at the opening. `batch.reset(batch.done)` starts those again that are over."""
        self._put(slice(None) if games is None else self._games(games), opening(self.rules.board))

    def state(self, game: int) -> Json:
        """One position, as `resolve` writes it."""
        game = self._game(game)
        return write_state(self._numbering.state(self._headers[game], self._cells[game], self._retreats[game]))

    def set_state(self, game: int, state: Json) -> None:
        """Set one position, as `resolve` reads it."""
        self._put(self._game(game), read_state(self.rules.board, state))

    def encode(self, game: int, orders: Mapping[str, Iterable[str]]) -> Array:
        """The codes, [provinces], of each power's orders in `datc` notation. They need not be legal."""
        _, ordered_by, units = self._to_order(game)
        codes = np.zeros(len(self.provinces), np.int32)
        given: dict[int, str] = {}
        for power, own in orders.items():
            if power not in self.powers:
                raise Refused(unknown("power", power, self.powers))
            for text in own.splitlines() if isinstance(own, str) else own:
                if str(text).strip().upper() in ("", "WAIVE"):
                    continue
                province, code = read_order(self._numbering, units, str(text))
                if ordered_by[province] != self.powers.index(power):
                    raise Refused(f"{quoted(text)}: {power} has nothing to order in {self.provinces[province]}")
                if province in given and codes[province] != code:
                    raise Refused(f"{quoted(given[province])} and {quoted(text)} are two orders for one province")
                given[province], codes[province] = text, code
        return codes

    def decode(self, game: int, orders: ArrayLike) -> dict[str, list[str]]:
        """Each power's orders in `datc` notation, from one game's codes. They need not be legal."""
        phase, ordered_by, units = self._to_order(game)
        codes = self.checked_codes(orders, (len(self.provinces),))
        provinces = np.flatnonzero((ordered_by != NONE) & ((codes > 0) | (phase in (layout.SPRING, layout.AUTUMN))))
        given = self._codes.orders[(self._codes.offsets[:-1] + codes)[provinces]]
        texts = write_orders(self._numbering, units, provinces, given, phase in _RETREATS)
        written: dict[str, list[str]] = {}
        for power, text in zip(ordered_by[provinces].tolist(), texts, strict=True):
            written.setdefault(self.powers[power], []).append(text)
        return written

    def _to_order(self, game: int) -> tuple[int, Array, Array]:
        """One game's phase, and by province who orders and which unit."""
        one = self.take([self._game(game)])
        phase = int(one.phase[0])
        return phase, one.ordered_by[0], (one.dislodged if phase in _RETREATS else one.unit)[0]

    def _put(self, games: int | slice | Array, state: State) -> None:
        self._headers[games] = header_of(self.rules, state)
        self._cells[games], self._retreats[games] = self._numbering.cells(state), self._numbering.retreats(state)

    def _game(self, game: int) -> int:
        if not isinstance(game, int | np.integer) or not 0 <= game < len(self):
            raise Refused(f"the game must be a number from 0 to {len(self) - 1}, not {quoted(game)}")
        return int(game)

    def _games(self, games: ArrayLike) -> Array:
        chosen = _as_array(games, "games")
        if chosen.dtype == bool and chosen.shape == (len(self),):
            return np.flatnonzero(chosen)
        numbers = chosen.dtype.kind in "iu" and ((chosen >= 0) & (chosen < len(self))).all()
        if chosen.ndim != 1 or not (numbers or chosen.size == 0):
            raise Refused(f"games must be a list of numbers from 0 to {len(self) - 1}, or a bool for each game")
        return chosen.astype(np.intp)

    def checked_codes(self, orders: ArrayLike, shape: tuple[int, ...]) -> Array:
        """The orders as an array of this shape, whose last axis is the provinces. Raises `Refused`."""
        codes = _as_array(orders, "orders")
        if codes.shape != shape:
            raise Refused(f"orders must have the shape {shape}, a code for each province, not {codes.shape}")
        if codes.dtype.kind not in "iu":
            raise Refused(f"orders must be whole numbers, not {codes.dtype}")
        wrong = (codes < 0) | (codes >= self.order_counts)
        if wrong.any():
            *game, province = where = np.argwhere(wrong)[0]
            raise Refused(
                f"the code for {self.provinces[province]}{f' in game {game[0]}' if game else ''} must be from 0 to "
                f"{self.order_counts[province] - 1}, not {codes[tuple(where)]}"
            )
        # Any other layout would be compiled anew.
        return np.require(codes, np.int32, ["C", "A", "W", "E"])


def _as_array(values: ArrayLike, what: str) -> Array:
    try:
        return np.asarray(values)
    except ValueError:
        raise Refused(f"{what} must be an array, with rows of one length") from None
