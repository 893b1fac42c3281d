"""Lists the legal orders of many positions. Nothing here checks its arrays."""

from spielleiter.diplomacy.compiled.layout import (
    AUTUMN,
    BUILD_ARMY,
    NONE,
    SPRING,
    WINTER,
    Array,
    Codes,
    Scratch,
    Tables,
)
from spielleiter.diplomacy.compiled.legal_orders import (
    LEGAL,
    LEGAL_BY_SEA,
    check_movement,
    count_balances,
    find_fleets,
    has_convoy,
    is_legal_adjustment,
    is_legal_retreat,
    may_have_convoy,
)
from spielleiter.jit.compiler import compiled, subroutine


@compiled
def fill_masks(
    tables: Tables, codes: Codes, scratch: Scratch, headers: Array, cells: Array, retreats: Array, masks: Array
) -> None:
    """Set the legal orders in `masks[game, order]`, which must be all false."""
    for game in range(len(headers)):
        for province in range(cells.shape[1]):
            masks[game, codes.offsets[province]] = True
        phase = headers[game].phase
        if headers[game].done:
            continue
        if phase == WINTER:
            _mask_adjustments(tables.builds, codes, scratch.balances, cells[game], masks[game])
        elif phase in (SPRING, AUTUMN):
            _mask_movement(tables, codes, scratch, cells[game], masks[game])
        else:
            _mask_retreats(tables.steps, codes, cells[game], retreats[game], masks[game])


@subroutine
def _mask_movement(tables: Tables, codes: Codes, scratch: Scratch, cells: Array, mask: Array) -> None:
    """All orders about one army come together, so that its routes are listed once."""
    find_fleets(tables.provinces, cells, scratch.routes, scratch.origin)
    for other in range(len(cells)):
        if cells[other].unit == NONE:
            continue
        for entry in range(codes.other_offsets[other], codes.other_offsets[other + 1]):
            number = codes.by_other[entry]
            province, order = codes.provinces[number], codes.orders[number]
            if cells[province].unit != NONE:
                verdict = check_movement(tables.reaches, cells, province, order)
                if verdict == LEGAL_BY_SEA and may_have_convoy(scratch.routes, scratch.pairs, scratch.origin, order):
                    mask[number] = has_convoy(tables, scratch, province, order)
                elif verdict == LEGAL:
                    mask[number] = True


@subroutine
def _mask_retreats(steps: Array, codes: Codes, cells: Array, retreats: Array, mask: Array) -> None:
    for province in range(len(cells)):
        if cells[province].dislodged != NONE:
            for number in range(codes.offsets[province] + 1, codes.offsets[province + 1]):
                mask[number] = is_legal_retreat(steps, cells, retreats, province, codes.orders[number])


@subroutine
def _mask_adjustments(builds: Array, codes: Codes, balances: Array, cells: Array, mask: Array) -> None:
    """Builds and disbands are the last codes of a province."""
    count_balances(cells, balances)
    for province in range(len(cells)):
        number = codes.offsets[province + 1] - 1
        while codes.orders[number].verb >= BUILD_ARMY:
            mask[number] = is_legal_adjustment(builds, cells, balances, province, codes.orders[number].verb)
            number -= 1
