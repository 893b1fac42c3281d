"""How a round ends the game in a draw, and the result in words and scores."""

from collections.abc import Mapping, Sequence

from spielleiter.core.position import Position
from spielleiter.core.replay import Ending, final_scores, final_standings
from spielleiter.core.text import Text, joined
from spielleiter.table.model.counting import content_of
from spielleiter.table.model.messages import endings, notices
from spielleiter.table.model.records import Mail, MailContent
from spielleiter.table.model.table import Table


def draw_after(table: Table, counted: Mapping[str, Mail], after: Position) -> Ending | None:
    """The draw that a round ends in, by vote or at the game's limit. A victory goes before both."""
    game, settings = table.game, table.settings
    surviving = tuple(game.surviving(after.rules, after.state))
    is_drawn_at_limit = after.is_over and settings.draw_at_limit and not game.victors(after.rules, after.state)
    if not surviving or (after.is_over and not is_drawn_at_limit):
        return None
    members = _agreed(table, counted, surviving) if settings.draw_votes else None
    members = members or (surviving if is_drawn_at_limit and len(surviving) > 1 else None)
    return Ending("draw", list(members)) if members else None


def _agreed(table: Table, counted: Mapping[str, Mail], surviving: tuple[str, ...]) -> Sequence[str] | None:
    """Of several draws that everybody accepts, the largest passes, and none if two are as large.

    A bot that holds a seat accepts every draw that includes it. A stand-in accepts none for its player.
    """
    bots = set(table.bot_seats) & set(surviving)
    mails = [counted.get(seat) for seat in surviving if seat not in bots]
    accepted = [_accepted(content_of(mail), surviving) if mail and mail.source != "bot" else set() for mail in mails]
    if not accepted:
        return None
    passed = [members for members in set.intersection(*accepted) if bots <= set(members) <= set(surviving)]
    largest = [members for members in passed if len(members) == max(map(len, passed))]
    return largest[0] if len(largest) == 1 else None


def _accepted(content: MailContent, surviving: tuple[str, ...]) -> set[tuple[str, ...]]:
    """A yes without names is for the draw of all who survive the round."""
    accepted = {vote.members for vote in content.draw_votes if vote.yes} | ({surviving} if content.draw else set())
    return accepted - {vote.members for vote in content.draw_votes if not vote.yes}


def result_text(table: Table, position: Position, ending: Ending | None) -> Text:
    if ending is not None:
        wording = notices.DRAWN if ending.kind == "draw" else notices.CONCEDED
        return wording.format(seats=table.titles(ending.winners))
    winners = [seat for seat, standing in final_standings(position, None).items() if standing.rank == 1]
    if not winners or not position.is_over:
        return notices.OVER
    return (notices.WON if len(winners) == 1 else notices.SHARED_LEAD).format(seats=table.titles(winners))


def scores_text(table: Table, position: Position, ending: Ending | None) -> Text:
    """Every seat's final score, the best first."""
    unit = table.game.score_title if final_scores(position, ending) is None else endings.POINTS
    standings = sorted(final_standings(position, ending).items(), key=lambda pair: (pair[1].rank, -pair[1].score))
    scores = [joined(" ", [table.title(seat), _number(standing.score)]) for seat, standing in standings]
    return Text.same("{title} ({unit}): {scores}").format(
        title=endings.FINAL_SCORES, unit=unit, scores=joined(" · ", scores)
    )


def points(table: Table) -> Mapping[str, int | float] | None:
    """A finished table's scores, if the game's rules make them differ from the running ones."""
    return final_scores(table.base, table.row.ending) if table.row.finished else None


def _number(score: float) -> Text:
    written = f"{score:.2f}".rstrip("0").rstrip(".")
    return Text(written, written.replace(".", ","))
