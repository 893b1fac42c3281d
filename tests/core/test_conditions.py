import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.core import conditions
from spielleiter.core.conditions import Grammar, Unclear, applying, read_branches, read_condition, truth, unclear_tests

FACTS = {"sun": True, "rain": False, "the sun shines": True, "OR": True, "coast (nc)": True, "Max und Moritz": True}
GRAMMAR = Grammar(lambda text: FACTS.get(text, Unclear(text)), names=re.compile("Max und Moritz"))


def value(text):
    return truth(read_condition(text, GRAMMAR), bool)


def chosen(text, grammar=GRAMMAR):
    branches = read_branches(text, grammar)
    return [branch.consequence for branch in applying(branches, lambda branch: bool(truth(branch.condition, bool)))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sun oder sun und rain", True),
        ("(sun oder sun) und rain", False),
        ("nicht rain und rain", False),
        ("NOT (rain AND rain)", True),
        ("not not sun", True),
        ("the sun nicht shines", False),
        ("sun und wenn rain", False),
        ("rain or OR", True),
        ("(coast (nc))", True),
        ("Max und Moritz und sun", True),
    ],
)
def test_not_binds_before_and_before_or(text, expected):
    assert value(text) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("fog", None), ("not fog", None), ("fog or sun", True), ("fog and rain", False), ("fog and sun", None)],
)
def test_an_unclear_test_matters_only_where_it_decides(text, expected):
    assert value(text) is expected
    assert [unclear.text for unclear in unclear_tests(read_condition(text, GRAMMAR))] == ["fog"]


@pytest.mark.parametrize("text", ["", "sun und", "(sun", "sun)", "()", "(sun) rain", "the not sun not shines"])
def test_a_malformed_condition_is_unclear(text):
    assert value(text) is None


def test_the_limits_are_exact_and_named():
    assert value("(" * 8 + "sun" + ")" * 8) is True
    assert read_condition("(" * 9 + "sun" + ")" * 9, GRAMMAR).reason == conditions.TOO_DEEP
    assert value("sun".ljust(500)) is True
    assert read_condition("sun".ljust(501), GRAMMAR).reason == conditions.TOO_LONG


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wenn sun dann 1; wenn rain dann 2; falls sun, dann: 3; sonst 4", ["1", "3"]),
        ("if rain then 1, else 2", ["2"]),
        ("wenn rain dann 1\nwenn sun dann 2, 3\nansonsten 4.", ["2, 3"]),
        ("0; wenn rain dann 1 sonst 2; 3", ["0", "2", "3"]),
        ("wenn sun dann 1, sonst wenn sun dann 2, sonst 3", ["1"]),
        ("wenn rain dann 1, sonst wenn sun dann 2, sonst 3", ["2"]),
        ("1, wenn rain, sonst 2", ["2"]),
        ("1 if sun else 2", ["1"]),
        ("wenn rain dann 1", []),
    ],
)
def test_true_branches_apply_in_order_and_else_when_none_before_is_true(text, expected):
    assert chosen(text) == expected


def test_a_game_can_part_a_branch_that_lacks_then():
    grammar = Grammar(GRAMMAR.read_test, split=lambda text: text.partition(":")[::2], if_words=["bei"])
    assert chosen("bei rain: 1; bei sun: 2", grammar) == ["2"]


@pytest.mark.parametrize("text", ["wenn sun", "wenn sun dann", "wenn sun dann wenn rain dann 1"])
def test_a_branch_without_one_consequence_is_unclear(text):
    (branch,) = read_branches(text, GRAMMAR)
    assert unclear_tests(branch.condition)


@given(
    st.lists(
        st.sampled_from([*FACTS, *["wenn", "dann", "sonst", "und", "oder", "nicht", "(", ")", ";", ",", "1"]])
    ).map(" ".join)
)
def test_any_text_gives_branches_that_can_be_judged(text):
    for branch in read_branches(text, GRAMMAR):
        assert branch.condition is None or truth(branch.condition, bool) in (True, False, None)
