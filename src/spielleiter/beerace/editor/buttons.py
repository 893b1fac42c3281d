"""The race's `OrderEditor`. The server describes every button; the script only shows them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from spielleiter.beerace.editor import messages as texts
from spielleiter.beerace.editor.outcomes import VOTES, cases, least_and_most
from spielleiter.beerace.editor.rewriting import EditedText, PlainOrder
from spielleiter.beerace.model import messages
from spielleiter.beerace.model.rules import Conversion
from spielleiter.beerace.model.state import goal
from spielleiter.beerace.notation.conditions import ConditionalOrder
from spielleiter.beerace.notation.instructions import ConversionOrder, EntryOrder, MoveOrder, VoteOrder
from spielleiter.beerace.notation.orders import entry_fee, funds
from spielleiter.beerace.notation.writing import conditional_text
from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import LocalizedError
from spielleiter.core.postal import Draft, OrderEditor
from spielleiter.core.text import Language, Text, joined


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """What a button asks for. Without a value, the order is removed; an entry's value is whether the swarm starts."""

    kind: Literal["vote", "move", "entry", "conversion"]
    swarm: str = ""
    value: bool | int | str | None = None


class Button(Struct, frozen=True):
    label: str
    detail: str
    pressed: bool
    # None if it cannot be pressed.
    change: Change | None


class Group(Struct, frozen=True):
    """The buttons for one order."""

    key: str
    title: str
    note: str
    buttons: list[Button]
    # What each vote brings: a header, and a row for each case.
    outcomes: list[list[str]] = []


class RaceButtons(OrderEditor):
    folder = Path(__file__).with_name("static")

    def setup(self, draft: Draft) -> Json:
        words = {"title": texts.TITLE, "howTo": texts.HOW_TO, "undo": texts.UNDO}
        words |= {"outcomes": texts.OUTCOMES, "assuming": texts.ASSUMING}
        accounts = {
            seat: [
                [messages.WORDS[name][draft.language], getattr(draft.state.players[seat], name)]
                for name in ("honey", "kujambel", "points")
            ]
            for seat in draft.texts
        }
        return {"words": {name: text[draft.language] for name, text in words.items()}, "accounts": accounts}

    def view(self, draft: Draft) -> Json:
        return {
            seat: msgspec.to_builtins(list(_groups(_submission(draft, seat), draft.language))) for seat in draft.texts
        }

    def edit(self, draft: Draft, seat: str, change: Json) -> str:
        asked, before, language = convert(change, Change, "the change"), _submission(draft, seat), draft.language
        if asked.kind == "entry" and asked.swarm in before.state.enterable(seat):
            return _with_entry(before, asked.swarm, bool(asked.value), language).text
        return before.with_order((asked.kind, asked.swarm), _order(before, asked), language).text


def _submission(draft: Draft, seat: str) -> EditedText:
    return EditedText(draft.rules, draft.state, seat, draft.texts[seat], draft.orders_in)


def _order(text: EditedText, change: Change) -> PlainOrder | None:
    kind, swarm, value, state = change.kind, change.swarm, change.value, text.state
    choices: dict[object, PlainOrder] = {}
    if kind == "vote" and swarm in state.pending():
        choices = {vote: VoteOrder(swarm, vote) for vote in VOTES}
    elif kind == "move" and swarm in _flying(text):
        if isinstance(text.orders.moves.get(swarm), ConditionalOrder):
            raise LocalizedError.of(texts.ONLY_IN_TEXT)
        choices = {distance: MoveOrder(swarm, distance) for distance in text.rules.distances}
    elif kind == "conversion" and state.opens_race and not swarm:
        choices = {into: ConversionOrder(into) for into in get_args(Conversion)}
    if not choices or (value is not None and value not in choices):
        raise LocalizedError.of(texts.NOT_POSSIBLE)
    return choices.get(value)


def _with_entry(text: EditedText, swarm: str, starts: bool, language: Language) -> EditedText:
    """A swarm that the player cannot pay for takes the last one's place. One that leaves takes its plain move along."""
    entries = [each for each in text.orders.entries if each != swarm]
    if starts:
        entries = [*(entries if _can_pay(text, len(entries) + 1) else entries[:-1]), swarm]
    for leaving in [each for each in text.orders.entries if each not in entries]:
        if isinstance(text.orders.moves.get(leaving), int):
            text = text.with_order(("move", leaving), None, language)
    return text.with_order(("entry", ""), EntryOrder(tuple(entries)) if entries else None, language)


def _can_pay(text: EditedText, swarms: int) -> bool:
    fees = sum(entry_fee(text.rules, entered) for entered in range(swarms))
    return (
        not fees or text.rules.overdraft or fees <= funds(text.rules, text.state, text.player, text.orders.conversion)
    )


def _flying(text: EditedText) -> list[str]:
    return text.orders.entries or text.state.racing_swarms(text.player)


def _groups(text: EditedText, language: Language) -> Iterator[Group]:
    state = text.state
    if state.opens_race and state.players[text.player].honey >= text.rules.lot_jars:
        yield _conversion(text, language)
    if state.enterable(text.player):
        yield _entries(text, language)
    yield from (_vote(text, swarm, distance, language) for swarm, distance in state.pending().items())
    yield from (_move(text, swarm, language) for swarm in _flying(text))


def _choice(label: str, detail: str, change: Change, chosen: object) -> Button:
    """One of several buttons. Pressing it again removes the order."""
    pressed = change.value == chosen
    return Button(label, detail, pressed, Change(change.kind, change.swarm) if pressed else change)


def _conversion(text: EditedText, language: Language) -> Group:
    rules, jars, chosen = text.rules, text.state.players[text.player].honey, text.orders.conversion
    lots, left = divmod(jars, rules.lot_jars)
    notes = [texts.CONVERSION_NOTE.format(left=left, jars=jars)] if left else []
    notes += [] if chosen else [texts.NO_CONVERSION_CHOSEN.format(into=messages.CONVERSIONS[rules.default_conversion])]
    buttons = [
        _choice(messages.WORDS[into][language], _signed(lots * rate), Change("conversion", "", into), chosen)
        for into, rate in (("points", rules.lot_points), ("kujambel", rules.lot_kujambel))
    ]
    return Group("conversion", texts.CONVERSION[language], joined(" ", notes)[language], buttons)


def _entries(text: EditedText, language: Language) -> Group:
    entries, buttons = text.orders.entries, []
    for swarm in text.state.enterable(text.player):
        starts = swarm in entries
        fee = entry_fee(text.rules, entries.index(swarm) if starts else len(entries))
        detail = texts.FEE.format(fee=fee) if fee else texts.FREE
        if not starts and not _can_pay(text, len(entries) + 1):
            detail = texts.INSTEAD.format(swarm=entries[-1])
        must_start = entries == [swarm] and text.rules.default_entry == "first"
        buttons.append(
            Button(swarm, detail[language], starts, None if must_start else Change("entry", swarm, not starts))
        )
    return Group("entry", texts.ENTRIES[language], "", buttons)


def _vote(text: EditedText, swarm: str, distance: int, language: Language) -> Group:
    rules, state = text.rules, text.state
    owner, start = state.owners()[swarm], state.racing[swarm].field
    notes = [texts.FLIGHT.format(distance=messages.fields(distance), start=start, end=start + distance)]
    notes += [texts.WOULD_WIN] if start + distance >= goal(rules, state) - rules.line_step else []
    others, is_owner = len(state.players) - 1, owner == text.player
    labels, buttons = [messages.VOTES[vote][language] for vote in VOTES], []
    for label, vote in zip(labels, VOTES, strict=True):
        low, high = least_and_most(rules, others, distance, is_owner, vote)
        span = Text.same(_signed(low)) if low == high else texts.SPAN.format(low=_signed(low), high=_signed(high))
        detail = texts.JARS.format(jars=span)[language]
        buttons.append(_choice(label, detail, Change("vote", swarm, vote), text.orders.votes.get(swarm)))
    rows = [
        [
            str(case.most) if case.fewest == case.most else f"{case.fewest}–{case.most}",
            *(
                f"{(texts.FLIES if each.flies else texts.STAYS)[language]}\n{_signed(each.jars)}"
                for each in case.outcomes
            ),
        ]
        for case in cases(rules, others, distance, is_owner)
    ]
    title = texts.VOTE.format(swarm=swarm, owner=owner)[language]
    header = [texts.OTHERS_YES[language], *labels]
    return Group(f"vote {swarm}", title, joined(" ", notes)[language], buttons, [header, *rows])


def _move(text: EditedText, swarm: str, language: Language) -> Group:
    rules, state, chosen = text.rules, text.state, text.orders.moves.get(swarm)
    field = state.racing[swarm].field if swarm in state.racing else rules.start_field
    note = texts.MOVE_NOTE.format(field=field, goal=max(1, goal(rules, state) - 2 * rules.line_step))
    buttons = [_choice(str(distance), "", Change("move", swarm, distance), chosen) for distance in rules.distances]
    if isinstance(chosen, ConditionalOrder):
        note = texts.CONDITIONAL.format(order=conditional_text(chosen))
        buttons = [Button(button.label, "", False, None) for button in buttons]
    return Group(f"move {swarm}", texts.MOVE.format(swarm=swarm)[language], note[language], buttons)


def _signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "±0"
