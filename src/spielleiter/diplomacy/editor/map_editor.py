"""Diplomacy's `OrderEditor`: the data that the map's script shows, and the changes that it may ask for."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import final

from msgspec import Struct, to_builtins

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused, quoted
from spielleiter.core.postal import Draft, OrderEditor
from spielleiter.core.text import Text
from spielleiter.diplomacy.drawing import geometry
from spielleiter.diplomacy.drawing.pieces import draw_pieces
from spielleiter.diplomacy.drawing.terrain import draw_labels, draw_terrain
from spielleiter.diplomacy.editor import messages
from spielleiter.diplomacy.editor.choices import Choices
from spielleiter.diplomacy.editor.rewriting import with_list, with_order
from spielleiter.diplomacy.editor.submission import Part, Submission
from spielleiter.diplomacy.editor.wording import ListKind, WrittenBranch, order_sentence, place_name, unit_name
from spielleiter.diplomacy.model import messages as checker_messages
from spielleiter.diplomacy.model.orders import LegalOrder
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.model.wording import display, display_order
from spielleiter.diplomacy.reports.omissions import omissions
from spielleiter.diplomacy.reports.scenes import draft_marks, drafted_orders, scene_of


class _Change(Struct, frozen=True, forbid_unknown_fields=True):
    """A movement order in `datc` notation, or else the new branches of a list."""

    order: str = ""
    kind: ListKind | None = None
    province: str = ""
    branches: Sequence[WrittenBranch] = ()


@final
class MapEditor(OrderEditor):
    folder = Path(__file__).parent / "static"
    has_sandbox = True

    def setup(self, draft: Draft) -> Json:
        state: State = draft.state
        board, language = state.board, draft.language
        shapes, choices = geometry.load(board), Choices(draft.rules, state, language)
        places = {
            place: {"name": place_name(board, place)[language], "at": points.unit}
            for place, points in shapes.places.items()
        }
        units = {
            province: {"place": unit.place, "label": unit_name(board, unit)[language], "power": unit.power}
            for province, unit in state.units.items()
        }
        seats = {
            power: {
                "orders": {unit.province: list(map(_choice, each)) for unit, each in choices.orders(power).items()},
                "lists": choices.lists(power),
                "centres": state.centres_of(power),
            }
            for power in draft.texts
        }
        return to_builtins(
            {
                "words": {name: text[language] for name, text in messages.WORDS.items()},
                "width": shapes.width,
                "height": shapes.height,
                "terrain": draw_terrain(board, scene_of(state, ()).owners),
                "labels": draw_labels(board, language),
                "powers": {power: board.power_title(power)[language] for power in board.powers},
                "places": places,
                "units": units,
                "seats": seats,
                "conditionParts": choices.condition_parts(),
            }
        )

    def view(self, draft: Draft) -> Json:
        state: State = draft.state
        read = {power: Submission(draft, power, text) for power, text in draft.texts.items()}
        legal = drafted_orders(draft.rules, state, {power: each.mail.sheet for power, each in read.items()})
        # A unit without a mark holds, and a ring around each would hide the units that do something.
        marks = draft_marks(state, [order for order in legal if order.verb != "hold"])
        seats = {power: _seat_view(read[power], [each for each in legal if each.unit.power == power]) for power in read}
        return to_builtins({"pieces": draw_pieces(state.board, scene_of(state, marks)), "seats": seats})

    def edit(self, draft: Draft, seat: str, change: Json) -> str:
        wanted = convert(change, _Change, "the change")
        before, choices = Submission(draft, seat, draft.texts[seat]), Choices(draft.rules, draft.state, draft.language)
        for listed in choices.lists(seat) if wanted.kind else ():
            if (listed.kind, listed.province) == (wanted.kind, wanted.province):
                return with_list(before, listed, wanted.branches)
        for orders in choices.orders(seat).values():
            for order in orders:
                if str(order) == wanted.order:
                    return with_order(before, order)
        raise Refused(f"{quoted(wanted.order or wanted.kind)} cannot be ordered in this round")


def _choice(order: LegalOrder) -> Json:
    verb = "via" if order.via else order.verb
    return {"order": str(order), "verb": verb, "other": order.other and order.other.province, "target": order.target}


def _seat_view(read: Submission, legal: Sequence[LegalOrder]) -> Json:
    """An order that is not legal is shown as typed and not explained, since it may be meant."""
    board, language = read.board, read.draft.language
    orders = {
        unit.province: {
            "text": read.typed(Part("order", unit.province)),
            "meaning": messages.HOLDS_AS_TYPED.format(unit=unit_name(board, unit))[language],
        }
        for unit in read.draft.state.units_of(read.power)
        if Part("order", unit.province) in read.orders
    }
    for order in legal:
        orders[order.unit.province] = {
            "text": display_order(board, order, language),
            "meaning": order_sentence(board, order)[language],
        }
    lists = [
        {**part._asdict(), "branches": read.branches(part), "known": read.is_known(part), "typed": read.typed(part)}
        for part, clauses in read.lists.items()
        if clauses
    ]
    return {"orders": orders, "lists": lists, "missing": list(_missing(read, legal))}


def _missing(read: Submission, legal: Sequence[LegalOrder]) -> Iterator[Json]:
    """What the rules ask for and the text lacks, each with the part that would give it."""
    state: State = read.draft.state
    parts: dict[Text, Part] = {
        checker_messages.MISSING_BUILDS: Part("build"),
        checker_messages.MISSING_DISBANDS: Part("disband"),
    }
    for unit in (*state.units_of(read.power), *state.dislodged.values()):
        name, retreat = display(read.board, unit), Part("retreat", unit.province)
        order = Part("order", unit.province) if state.phase.stage == "movement" else retreat
        parts[checker_messages.MISSING_ORDER.format(unit=name)] = order
        parts[checker_messages.MISSING_RETREAT.format(unit=name)] = retreat
    for text in omissions(read.draft.rules, state, read.power, read.mail.sheet, legal)[1]:
        yield {"text": text[read.draft.language], **(parts[text]._asdict() if text in parts else {})}
