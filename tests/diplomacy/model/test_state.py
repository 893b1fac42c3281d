import pytest

from tests.support import resolve

RETREAT = {"phase": "S1901R", "units": {"RUSSIA": ["A ARM"]}, "dislodged": {"TURKEY": ["F ANK"]}}


@pytest.mark.parametrize(
    ("state", "named"),
    [
        ({"units": {"ENGLAND": ["A NTH"]}}, "'A NTH': an army cannot stand at sea"),
        ({"units": {"GERMANY": ["F MUN"]}}, "a fleet cannot stand inland"),
        ({"units": {"RUSSIA": ["F STP"]}}, "STP/NC or STP/SC"),
        ({"units": {"RUSSIA": ["A STP/NC"]}}, "only a fleet"),
        ({"units": {"RUSSIA": ["A STP"], "ENGLAND": ["F STP/NC"]}}, "two units in STP"),
        ({"units": {"ITALY": ["A SWI"]}}, "no province 'SWI'"),
        ({"units": {"PRUSSIA": ["A BER"]}}, "unknown power 'PRUSSIA'"),
        ({"centres": {"GERMANY": ["RUH"]}}, "no supply centre"),
        ({"centres": {"GERMANY": ["BEL"], "FRANCE": ["BEL"]}}, "BEL is listed twice"),
        ({"phase": "H1901"}, "'H1901'"),
        ({"phase": "COMPLETED"}, "the game is over"),
        ({"dislodged": {"TURKEY": ["F ANK"]}}, "no retreat phase"),
        (RETREAT | {"retreats": {"F ANK": ["ARM"]}}, "F ANK cannot retreat to 'ARM'"),
        (RETREAT | {"retreats": {"F CON": ["BLA"]}}, "not dislodged"),
        ({"centers": {}}, "centers"),
    ],
)
def test_an_impossible_position_is_refused_by_name(state, named):
    assert named in resolve(game="diplomacy", state={"phase": "S1901M"} | state, rounds=[{}])["error"]


def test_resolve_writes_states_that_it_reads_and_outcomes_with_their_reasons():
    state = {"phase": "S1901M", "units": {"GERMANY": ["A MUN"], "FRANCE": ["A BUR", "A RUH"]}}
    orders = {"FRANCE": ["A BUR - MUN", "A RUH S A BUR - MUN"], "GERMANY": "Germany\nA MUN S A RUH"}
    first = resolve(game="diplomacy", profile="datc", state=state, rounds=[orders])
    assert first["outcomes"][0][-1] == {
        "power": "GERMANY",
        "stage": "movement",
        "order": "A MUN S A RUH",
        "succeeded": False,
        "cause": "dislodged",
        "reason": "dislodged by A Bur",
        "unit": "A MUN",
        "by": "A BUR",
        "dislodged_by": "A BUR",
    }
    second = resolve(game="diplomacy", profile="datc", state=first["states"][0], rounds=[{"GERMANY": "A MUN R BOH"}])
    assert second["states"][0]["units"]["GERMANY"] == ["A BOH"]
