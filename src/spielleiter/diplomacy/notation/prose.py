"""Judges the words that stand before orders: whether those are given, or only talked about."""

from typing import Literal

from spielleiter.core.prose.remarks import effect_of_remark
from spielleiter.diplomacy.model.state import Phase
from spielleiter.diplomacy.model.wording import names_phase
from spielleiter.diplomacy.notation.grammar.spelling import LIST_WORDS, near
from spielleiter.diplomacy.notation.grammar.tokens import TokenLine
from spielleiter.diplomacy.notation.grammar.vocabulary import SEASONS

# What a heading makes of the orders below it.
Block = Literal["other_season", "talked_about", "conditional"]
_LONGEST_SENTENCE = 120
_MOST_STRANGE_WORDS = 4


def sentence_end(line: TokenLine, at: int) -> int:
    return line.find("sentence_end", at + 1, at + _LONGEST_SENTENCE)


def strange_words(line: TokenLine, at: int, end: int) -> int:
    """Count the words that are not of the notation, nor usual in a heading."""
    return sum(
        token.is_a("word") and not token.is_a("lead", "orders", "power", "for", "in") for token in line.tokens[at:end]
    )


def last_clause(line: TokenLine, at: int, end: int) -> int:
    """Return where the last clause that holds a word begins."""
    return next((index + 1 for index in range(end - 3, at, -1) if line.is_a(index, ",", ":")), at)


def named_power(line: TokenLine, at: int, end: int) -> str | None:
    """Return the one power that a heading names. A single letter counts only where no word stands beside it."""
    tokens = line.tokens[at:end]
    powers = {token.meaning.power for token in tokens if token.is_a("power")}
    if not powers and not any(token.is_a("lead", "orders") and not token.is_a("power_letter") for token in tokens):
        powers = {token.meaning.power for token in tokens if token.is_a("power_letter")}
    return powers.pop() if len(powers) == 1 else None


def names_this_round(line: TokenLine, at: int, end: int, phase: Phase) -> bool | None:
    """Return whether a season in these words is the coming one, or None if they name none. Winter ends autumn."""
    named = [
        token.meaning.value or f"{SEASONS[token.word]}{phase.year}"
        for token in line.tokens[at:end]
        if token.is_a("season", "bare_season")
    ]
    phases = [phase, *(Phase(phase.year, True, stage) for stage in ("movement", "winter") if phase.autumn)]
    return any(names_phase(season, each) for season in named for each in phases) if named else None


def block_of(line: TokenLine, at: int, end: int, phase: Phase, has_orders: bool) -> Block | None:
    """Return what these words, as a heading, make of the orders after them."""
    clause = last_clause(line, at, end)
    is_current = line.has(clause, end, "current")
    # `Neue Züge, die alten sind hinfällig:`
    is_current |= bool(line.match("new_orders", at, end))
    is_close = not strange_words(line, at, line.find('"("', at, end)) or line.is_a(end - 2, "season", "bare_season")
    is_close |= bool(line.search("for_season", clause, end)) and not line.has(clause, end, "greeting", "presenting")
    if names_this_round(line, at, end, phase) is False and (is_close or has_orders):
        return "other_season"
    if has_orders and line.has(clause, end, "later") and not is_current:
        return "other_season"
    if line.match("inverted_condition", at, end):
        return "conditional"
    is_presented = line.has(clause, end, "presenting")
    is_current |= is_presented and line.has(clause, end, "recent")
    is_question = line.has(at, end, "valid") and line.has(at, end, "supposed", "?")
    is_reported = line.has(at, end, "power") and line.has(at, end, "saying") and not line.has(clause, end, "orders")
    if (
        is_question
        or (is_reported and not is_current and not is_presented)
        or (line.has(clause, end, "earlier", "supposed") and not is_current)
    ):
        return "talked_about"
    if effect_of_remark(line.written(at, end)) == "restricts" and not _is_about_the_mail(line, at, end):
        return "conditional"
    return "talked_about" if not is_current and effect_of_remark(line.written(clause, end)) == "withdraws" else None


def _is_about_the_mail(line: TokenLine, at: int, end: int) -> bool:
    """Return whether a condition is like `Falls die erste Mail nicht ankam, hier meine Züge`."""
    is_about_orders = line.has(last_clause(line, at, end), end, "orders") or line.has(at, end, "mail")
    return is_about_orders and not line.has(at, end, "province", "power", "only")


def is_lead_in(line: TokenLine, at: int, end: int) -> bool:
    """Return whether a sentence ends its line, and is about the lines below."""
    if end + line.is_a(end, "?") < line.size:
        return False
    if line.is_a(end - 1, ":", "then") or (line.is_a(end - 1, ",") and line.match("branch_start", at)):
        return True
    if line.is_a(at, "if") and not line.search("then_word", at, end):
        return line.has(at, end, "province", "power")
    if line.is_a(end, "?"):
        return line.has(at, end, "valid")
    few = 2 if line.has(at, end, "season") else 1
    return line.has(at, end, "season", "earlier", "supposed") and strange_words(line, at, end) <= few


def introduces(line: TokenLine, at: int, end: int) -> bool:
    """Return whether these words are so set off from the statement after them that it is meant as one."""
    if misspells_a_list(line, at, end):
        return False
    if line.match("list_start", end):
        return not line.places(at, end) and not line.has(last_clause(line, at, end), end, "not", "no", "power", "later")
    return line.is_a(end - 1, ",", ":", "-", ")") and not line.match("crossed_out", at)


def misspells_a_list(line: TokenLine, at: int, end: int) -> bool:
    return any(
        token.is_a("unknown") and near(line.vocabulary, token.word, *LIST_WORDS) for token in line.tokens[at:end]
    )


def names_a_list(line: TokenLine, at: int, end: int) -> bool:
    """Return whether prose holds a word for a list. A single letter, as in a signature, is none."""
    return any(len(token.word) > 1 and token.is_a(*LIST_WORDS, "back", "dissolve") for token in line.tokens[at:end])


def is_an_attempt(line: TokenLine, at: int, end: int) -> bool:
    """Return whether a sentence that makes no statement still looks as if it was meant to."""
    if line.has(at, end, "?", "greeting", "power") or line.count(at, end, "word") > _MOST_STRANGE_WORDS:
        return False
    if (line.is_a(at - 1, "+") or names_a_list(line, at, end)) and (
        line.places(at, end) or line.has(at, end, "no", ":")
    ):
        return True
    if misspells_a_list(line, at, end) and line.has(at, end, "province", "ambiguous", "alphabet", "global", ":"):
        return True
    is_initial = line.tokens[at].word == "r" and not line.has(at, end, ":")
    return bool(line.match("broken", at + is_initial, end) or line.search("broken_rest", at, end))
