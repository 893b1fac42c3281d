"""Resolving a round. Its position, report and mails are stored in one transaction, and never computed again."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct, structs

from spielleiter.core.errors import Refused
from spielleiter.core.events import Event, Ruling
from spielleiter.core.position import Position
from spielleiter.core.postal import Played, Question, Report, RulingNeeded
from spielleiter.core.replay import Ending, Round
from spielleiter.core.settings import as_values
from spielleiter.core.text import Text
from spielleiter.table.model import table_queries
from spielleiter.table.model.counting import content_of, counting_mails, printed_press
from spielleiter.table.model.errors import error_text
from spielleiter.table.model.messages import notices
from spielleiter.table.model.records import Mail, ResolvedRound, StoredPicture
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.announcements import send_report
from spielleiter.table.outgoing.rendering import render
from spielleiter.table.schedule.deadlines import next_deadline
from spielleiter.table.schedule.endings import draw_after, result_text, scores_text
from spielleiter.table.submissions.holidays import submit_advance_orders


class RoundResult(Struct, frozen=True):
    played: Played
    after: Position
    counted: Mapping[str, Mail]
    ending: Ending | None
    report: Report


def _orders(counted: Mapping[str, Mail]) -> dict[str, str]:
    return {seat: content_of(mail).orders for seat, mail in counted.items()}


def _basis(table: Table) -> str:
    """A hash of all that a ruling rests on. One given while orders were open serves only for resolving at once."""
    changes = [event for event in table.row.events if not isinstance(event, Ruling)]
    facts = [_orders(counting_mails(table)), changes, table.is_open]
    return sha256(msgspec.json.encode(facts)).hexdigest()


def _events(table: Table) -> list[Event]:
    """The round's events, without rulings that were given on other orders."""
    is_valid = table.row.ruled_on and table.row.ruled_on == _basis(table)
    return [event for event in table.row.events if is_valid or not isinstance(event, Ruling)]


def rulings(table: Table) -> dict[str, bool]:
    return {event.question: event.answer for event in _events(table) if isinstance(event, Ruling)}


def rule(table: Table, question: Question, answer: bool) -> None:
    """Gives a ruling, or changes it."""
    others = [event for event in _events(table) if not (isinstance(event, Ruling) and event.question == question.key)]
    table.row.events, table.row.ruled_on = [*others, Ruling(question.key, answer)], _basis(table)


def _questions(table: Table, events: Sequence[Event]) -> Sequence[Question]:
    try:
        table.base.advance(_orders(counting_mails(table)), events)
    except RulingNeeded as needed:
        return needed.questions
    return ()


def open_questions(table: Table) -> Sequence[Question]:
    """What the game master would have to rule on if the round were resolved now."""
    return _questions(table, _events(table))


def answered_questions(table: Table) -> list[Question]:
    """The questions that have a ruling, which can be changed until the round is resolved."""
    given = rulings(table)
    events: list[Event] = [event for event in table.row.events if not isinstance(event, Ruling)]
    answered: list[Question] = []
    # One ruling may raise further questions.
    while given and (found := [question for question in _questions(table, events) if question.key in given]):
        answered += found
        events += [Ruling(question.key, given.pop(question.key)) for question in found]
    return answered


def play(table: Table) -> RoundResult:
    """Computes the round without storing anything. May raise `RulingNeeded`."""
    table.require_running()
    game, before, counted = table.game, table.position, counting_mails(table)
    events = _events(table)
    after, _ = table.base.advance(_orders(counted), events)
    ending = draw_after(table, counted, after)
    played = Played(before.rules, before.state, _orders(counted), events, after.state, is_last=ending is not None)
    earlier = [game.read_state(table.rules_of(past), past.state) for past in table.history()]
    result = [result_text(table, after, ending), scores_text(table, after, ending)] if ending or after.is_over else []
    report = _with_additions(table, game.report(played, table.language, earlier), _press(table), result)
    return RoundResult(played, after, counted, ending, report)


def _with_additions(table: Table, report: Report, articles: Sequence[str], result: Sequence[Text]) -> Report:
    """Adds the game's result and a correction notice above the game's report, and the press below it."""
    language = table.language
    correction = notices.CORRECTED_REPORT[language] if _is_correction(table) else ""
    press, heading = "\n\n".join(articles), notices.PRESS[language]
    end, scores = (text[language] for text in result) if result else ("", "")
    if not (correction or press or end):
        return report
    text = "\n\n".join(filter(None, [end, scores, correction, report.text.rstrip(), press and heading, press]))
    html = render(
        "report.html",
        language,
        correction=correction,
        report=report.html,
        press_heading=heading,
        press=press,
        ending=end,
        scores=scores,
    )
    return structs.replace(report, text=text, html=html)


def _is_correction(table: Table) -> bool:
    return table_queries.was_ever_resolved(table.store, table.row.id, table.row.round)


def _press(table: Table) -> list[str]:
    articles = [(seat, content_of(mail).press) for seat, mail in printed_press(table).items()]
    if table.settings.press == "unsigned":
        # Any order but that of the texts would give their authors away.
        return [_indented(f"* {text}") for text in sorted(text for _, text in articles)]
    return [_indented(f"{table.title(seat)[table.language]}:\n{text}") for seat, text in articles]


def _indented(article: str) -> str:
    """Indents an article, so that none of its lines looks like another seat's signature."""
    return article.replace("\n", "\n  ")


def ending_text(table: Table, ending: Ending | None) -> Text:
    return result_text(table, table.position, ending)


def resolve(table: Table) -> ResolvedRound:
    result, row, game = play(table), table.row, table.game
    resolved = ResolvedRound(
        table_id=row.id,
        number=row.round,
        correction=_is_correction(table),
        opened=row.opened,
        deadline=row.deadline,
        missed=row.missed,
        closed=min(table.closes, table.now),
        resolved=table.now,
        title=table.round_title,
        short_title=table.short_round_title,
        scores=dict(game.scores(result.after.rules, result.after.state)),
        counted={seat: mail.id for seat, mail in result.counted.items()},
        rules=table.round_rules(),
        state=row.state,
        record=_public_record(table, result),
        text=result.report.text,
        html=result.report.html,
        pictures=[table.store.save(StoredPicture.of(picture)).id for picture in result.report.pictures],
    )
    table.store.save(resolved)
    table.log(notices.RESOLVED.format(round=resolved.title), public=True)
    row.rules, row.state, row.events = as_values(result.after.rules), game.write_state(result.after.state), []
    row.round, row.opened, row.deadline = row.round + 1, table.now, next_deadline(table)
    row.grace, row.missed, row.closed, row.waiting, row.reminded = False, None, None, None, 0
    row.finished, row.ending = result.after.is_over or result.ending is not None, result.ending
    table.refresh()
    if row.finished:
        table.log(ending_text(table, row.ending), public=True)
    else:
        _apply_later_events(table)
    send_report(table, resolved)
    if not row.finished:
        submit_advance_orders(table)
    return resolved


def _public_record(table: Table, result: RoundResult) -> Round:
    """The round for the replay. Rulings are left out: they quote secret conditions, and disclosed orders need none."""
    events = [event for event in table.row.events if not isinstance(event, Ruling)]
    orders = table.game.disclose(result.played)
    _, resolution = table.base.advance(orders, events)
    written = {seat: table.game.write_orders(text) for seat, text in orders.items()}
    return Round(written, table.game.digest(result.after.state), resolution.figures(), list(events))


def _apply_later_events(table: Table) -> None:
    events, table.row.later_events = table.row.later_events, []
    for event in events:
        try:
            table.add_event(event)
        except Refused as error:
            table.log(notices.AMENDMENT_LAPSED.format(why=error_text(error)), public=True)
