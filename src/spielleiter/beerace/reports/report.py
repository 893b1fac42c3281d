"""Builds a round's report. It uses only what took effect, so it reveals no condition and no faulty line."""

from collections.abc import Iterator, Sequence

from spielleiter.beerace.judge.round import RaceRound
from spielleiter.beerace.model import messages
from spielleiter.beerace.model.state import goal, is_over, round_number
from spielleiter.beerace.model.voting import VoteCount, votes_needed
from spielleiter.beerace.notation.orders import entry_fee
from spielleiter.beerace.reports import messages as texts
from spielleiter.beerace.reports.blocks import (
    Block,
    BulletList,
    FigureRow,
    FigureTable,
    Heading,
    Paragraph,
    RemarkTable,
    TextDiagram,
    VoteSummary,
    as_html,
    as_text,
)
from spielleiter.beerace.reports.picture import round_picture
from spielleiter.beerace.reports.statements import changes, statements
from spielleiter.core.events import Event
from spielleiter.core.postal import Played, Report
from spielleiter.core.text import Language, Text, joined


def report(played: Played, language: Language) -> Report:
    resolved = RaceRound(played.rules, played.before, played.orders)
    title = texts.TITLE.format(number=round_number(played.rules, played.before))[language]
    blocks = list(_ReportBuilder(resolved, language).blocks(played.events, is_last=played.is_last))
    pictures = [] if played.before.only_converts else [round_picture(resolved, language)]
    return Report(title, as_text(title, blocks), as_html(title, blocks), pictures)


def _jars(number: int) -> Text:
    return texts.ONE_JAR if number == 1 else texts.JARS.format(number=number)


class _ReportBuilder:
    def __init__(self, resolved: RaceRound, language: Language) -> None:
        self._round = resolved
        self._rules, self._before, self._after = resolved.rules, resolved.before, resolved.state
        self._language = language

    def _localize(self, text: Text, **values: object) -> str:
        return (text.format(**values) if values else text)[self._language]

    def _with_owner(self, swarm: str) -> str:
        return f"{swarm} ({self._round.owners[swarm]})"

    def blocks(self, events: Sequence[Event], *, is_last: bool = False) -> Iterator[Block]:
        yield from self._headlines()
        if changed := [self._localize(change) for change in changes(events)]:
            yield from (Heading(self._localize(texts.CHANGES)), BulletList(changed))
        if not self._before.only_converts:
            yield from self._track()
            yield from self._entries() if self._before.opens_race else self._votes()
        yield Heading(self._localize(texts.ACCOUNTS))
        yield from statements(self._round, events, self._language)
        if is_over(self._rules, self._after):
            yield Paragraph(self._localize(texts.GAME_OVER), highlighted=True)
        elif not is_last:
            yield from self._due()

    def _headlines(self) -> Iterator[Block]:
        before, winners = self._before, self._round.winners
        if before.only_converts:
            yield Paragraph(self._localize(texts.CLOSING_ROUND))
            return
        yield Paragraph(self._localize(texts.SUBTITLE, round=before.race_round + 1, race=before.races_done + 1))
        if self._round.ends_race:
            text = {0: texts.NO_WINNER, 1: texts.WINNER, 2: texts.WINNERS}.get(len(winners), texts.MANY_WINNERS)
            swarms = joined(messages.AND, (Text.same(self._with_owner(swarm)) for swarm in winners))
            yield Paragraph(self._localize(text, swarms=swarms, number=len(winners)), highlighted=True)

    def _track(self) -> Iterator[Block]:
        resolved = self._round
        order = resolved.standings()
        yield Heading(self._localize(texts.TRACK))
        remarks = [self._localize(texts.LINE, before=resolved.goal - 1, beyond=resolved.goal)]
        remarks.append(
            self._localize(texts.LAPSED) if resolved.ends_race else self._localize(texts.POT, pot=self._after.pot)
        )
        yield Paragraph(" ".join(remarks))
        if not order:
            return
        yield TextDiagram([f"{self._lane(resolved.fields[swarm])}  {swarm}" for swarm in order])
        head = [self._localize(texts.FIELD), "" if resolved.ends_race else self._localize(texts.NEW_ORDER)]
        rows = [
            FigureRow(self._with_owner(swarm), [str(resolved.fields[swarm]), self._status(swarm)]) for swarm in order
        ]
        yield FigureTable(FigureRow(self._localize(texts.SWARM), head), rows)

    def _lane(self, field: int) -> str:
        last = max(self._rules.fields, *self._round.fields.values())
        marks = ["o" if number == field else "." for number in range(1, last + 1)]
        marks.insert(max(0, self._round.goal - 1), "|")
        return "".join(marks)

    def _status(self, swarm: str) -> str:
        if self._round.ends_race:
            return self._localize(texts.WON) if swarm in self._round.winners else ""
        return str(self._after.racing[swarm].order or self._localize(texts.NO_ORDER))

    def _entries(self) -> Iterator[Block]:
        rows = []
        for player, orders in self._round.orders.items():
            fees = {swarm: entry_fee(self._rules, entered) for entered, swarm in enumerate(orders.entries)}
            swarms = [
                self._localize(texts.ENTRY_FEE, swarm=swarm, fee=fee) if fee else swarm for swarm, fee in fees.items()
            ]
            rows.append((player, ", ".join(swarms) or self._localize(texts.NO_ORDER)))
        yield from (Heading(self._localize(texts.ENTRIES)), RemarkTable(rows))

    def _votes(self) -> Iterator[Block]:
        counts = self._round.counts
        yield Heading(self._localize(texts.VOTING))
        yield from (self._vote_summary(swarm, count) for swarm, count in counts.items())
        if not counts:
            yield Paragraph(self._localize(texts.NOTHING_VOTED))
        elif idle := [self._with_owner(swarm) for swarm in self._before.racing if swarm not in counts]:
            yield Paragraph(self._localize(texts.WITHOUT_ORDER, swarms=", ".join(idle)))

    def _vote_summary(self, swarm: str, count: VoteCount) -> VoteSummary:
        title = self._localize(
            texts.FLEW if count.flies else texts.STAYED,
            swarm=self._with_owner(swarm),
            distance=messages.fields(count.distance),
            start=self._before.racing[swarm].field,
            end=self._round.fields[swarm],
        )
        voters = []
        for vote, label in [*texts.VOTERS.items(), (None, texts.NOT_COUNTED)]:
            if names := [player for player in self._before.players if count.votes.get(player) == vote]:
                voters.append((self._localize(label) + (f" ({len(names)})" if vote else ""), ", ".join(names)))
        return VoteSummary(title, count.flies, self._reason(count), voters)

    def _reason(self, count: VoteCount) -> str:
        cast = len(count.votes)
        dissenters = [player for player, vote in count.votes.items() if vote != "yes"]
        facts = {"yes": cast - len(dissenters), "cast": cast, "odd": "".join(dissenters[:1])}
        why = self._localize(texts.CASES[count.case], **facts, needed=votes_needed(self._rules, cast))
        sentences = [f"{self._localize(texts.PASSED if count.flies else texts.FAILED)}: {why}"]
        if jars := next(iter(count.honey.values()), 0):
            text = texts.FINED if jars < 0 else texts.LONE_PAID if facts["odd"] in count.honey else texts.YES_PAID
            sentences.append(self._localize(text, **facts, jars=_jars(abs(jars))))
        elif count.case == "lone_abstention":
            sentences.append(self._localize(texts.NOBODY_PAID))
        return " ".join(sentences)

    def _due(self) -> Iterator[Block]:
        rules, state = self._rules, self._after
        yield Heading(self._localize(texts.DUE, number=round_number(rules, state)))
        if not state.opens_race:
            yield Paragraph(self._localize(texts.NEXT_GOAL, goal=max(1, goal(rules, state) - rules.line_step)))
        elif not state.only_converts:
            yield Paragraph(self._localize(texts.NEW_RACE, free=rules.free_swarms, fee=rules.entry_fee))
        if pending := state.pending():
            yield Paragraph(self._localize(texts.ALL_VOTE))
            yield BulletList(
                [f"{self._with_owner(s)}: {self._localize(messages.fields(d))}" for s, d in pending.items()]
            )
        yield Paragraph(self._localize(texts.DUTIES))
        yield RemarkTable([(player, self._localize(self._duties(player))) for player in state.players])

    def _duties(self, player: str) -> Text:
        rules, state = self._rules, self._after
        duties = []
        if state.opens_race and (lots := state.players[player].honey // rules.lot_jars):
            points = (
                texts.ONE_POINT if lots * rules.lot_points == 1 else texts.POINTS.format(number=lots * rules.lot_points)
            )
            jars = lots * rules.lot_jars
            duties.append(texts.DUE_CONVERSION.format(jars=jars, points=points, kujambel=lots * rules.lot_kujambel))
        if swarms := state.enterable(player):
            duties.append(texts.DUE_ENTRIES.format(swarms=", ".join(swarms)))
        if votes := len(state.pending()):
            duties.append(texts.DUE_ONE_VOTE if votes == 1 else texts.DUE_VOTES.format(number=votes))
        if racing := state.racing_swarms(player):
            duties.append(
                (texts.DUE_ONE_MOVE if len(racing) == 1 else texts.DUE_MOVES).format(swarms=", ".join(racing))
            )
        return joined("; ", duties or [texts.DUE_NOTHING])
