"""Other ways to word a list's conditions, brought into the form that `core.conditions` reads."""

import re

from spielleiter.core.conditions import ELSE_WORDS, IF_WORDS

_IF, _ELSE = "|".join(IF_WORDS), "|".join(ELSE_WORDS)
_COUNT = r"(?:\d|eine?m?|zwei|drei|vier|one|two|three|four) (?:auf|ab)(?:bau|bauten)\b|\w{1,5} (?:build|disband)s?\b"
_NOT = re.compile(r"n['’]t\b", re.IGNORECASE)
# Every entry of a list counts only if it is needed and possible.
_SELF_EVIDENT = re.compile(
    rf"\b(?:{_IF}|bei) (?:n(?:ö|oe)tig|notwendig|m(?:ö|oe)glich|bedarf"
    r"|necessary|needed|possible|(?:frei|free)(?=[,;)]|$))",
    re.IGNORECASE,
)
# "with 2 builds:", or just "2 Aufbauten:"
_BY_COUNT = re.compile(
    rf"\b(?:with|for|at|on|mit|für) (?={_COUNT})|(?:^|(?<=[;,] ))(?=\d (?:a[ub]|bui|dis))", re.IGNORECASE
)
# "wenn (Russland) A Ukr - Gal zieht"
_POWER_IN_BRACKETS = re.compile(rf"\b({_IF}|und|oder|nicht|and|or|not) \((\w{{1,20}})\)", re.IGNORECASE)
# "Vie unless Gal is occupied, then Tri"
_UNLESS = re.compile(
    rf"\b(?:unless|au(?:ß|ss)er,? (?:{_IF})|es sei denn,?) (?P<test>[^;]{{1,200}}?)"
    rf"(?:,? (?P<other>dann|then|{_ELSE})\b|(?=;)|$)",
    re.IGNORECASE,
)
# "A Mun, F Kie (falls ich Bel bekomme)"
_IN_BRACKETS = re.compile(
    rf"(?:^|(?<=[,;]))(?P<entry>(?:(?!\b(?:{_IF}|{_ELSE}|dann|then)\b)[^,;:]){{1,40}})"
    rf"\((?P<test>(?:{_IF}) (?:(?!\b(?:dann|then)\b)[^()]){{1,200}})\),?",
    re.IGNORECASE,
)


def reworded(text: str) -> str:
    text = _NOT.sub(" not", " ".join(text.replace("[", "(").replace("]", ")").split())).rstrip(" .,;")
    # This bracket closes around the whole list.
    if text.endswith(")") and text.count(")") > text.count("("):
        text = text[:-1]
    text = _SELF_EVIDENT.sub("", text)
    text = _POWER_IN_BRACKETS.sub(r"\1 \2", _BY_COUNT.sub("bei ", text))
    text = _UNLESS.sub(lambda found: f"if not ({found['test']}){' else' if found['other'] else ''}", text)
    return _IN_BRACKETS.sub(r"; \g<test> then \g<entry>;", text)
