import pickle

import numpy as np
import pytest

from spielleiter.core.errors import Refused
from spielleiter.diplomacy.compiled import DiplomacyBatch
from tests.diplomacy.random_boards import random_board

NOTHING = np.zeros((2, 75), int)


def test_games_are_played_apart_and_copies_leave_the_original_alone():
    batch = DiplomacyBatch(2)
    copies = batch.take([1, 1, 0])
    orders = [batch.encode(0, {"FRANCE": [f"A PAR - {target}"]}) for target in ("BUR", "PIC", "GAS")]
    copies.step(orders)
    assert [copies.unit_names[unit] for unit in copies.unit[1][copies.power[1] == 2]] == ["F BRE", "A MAR", "A PIC"]
    assert "A GAS" in copies.state(2)["units"]["FRANCE"]
    assert (batch.phase.tolist(), copies.phase.tolist()) == ([0, 0], [2, 2, 2])
    assert pickle.loads(pickle.dumps(copies)).state(1) == copies.state(1)


def test_a_game_that_is_over_stays_until_it_is_reset():
    batch = DiplomacyBatch(2)
    batch.set_state(1, {"phase": "COMPLETED", "units": {"ITALY": ["A ROM"]}})
    batch.step([NOTHING[0], np.ones(75, int)])
    assert batch.state(1)["units"] == {"ITALY": ["A ROM"]}
    assert (batch.legal_mask()[1].sum(), batch.ordered_by[1].max()) == (75, -1)
    batch.reset(batch.done)
    assert [batch.state(game)["phase"] for game in (0, 1)] == ["F1901M", "S1901M"]


def test_of_too_many_builds_the_first_count():
    batch = DiplomacyBatch()
    batch.set_state(0, {"phase": "W1901A", "units": {"RUSSIA": ["A FIN"]}, "centres": {"RUSSIA": ["MOS", "STP"]}})
    batch.step([batch.encode(0, {"RUSSIA": "F STP/NC B\nA MOS B\nWAIVE"})])
    assert batch.state(0)["units"] == {"RUSSIA": ["A FIN", "A MOS"]}


def test_orders_of_another_phase_count_as_none():
    batch, still = DiplomacyBatch(), DiplomacyBatch()
    batch.step([batch.encode(0, {"FRANCE": ["A PAR D", "F BRE B"]})])
    still.step(NOTHING[:1])
    assert batch.state(0) == still.state(0)


@pytest.mark.parametrize("board", ["standard", random_board(3)])
def test_every_legal_code_is_read_back_from_its_text(board):
    batch = DiplomacyBatch(board=board)
    provinces = np.repeat(np.arange(len(batch.provinces)), batch.order_counts)
    for number in np.flatnonzero(batch.legal_mask()[0]):
        codes = np.zeros(len(batch.provinces), int)
        codes[provinces[number]] = number - batch.order_offsets[provinces[number]]
        assert (batch.encode(0, batch.decode(0, codes)) == codes).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch: batch.step(NOTHING[0]), r"shape \(2, 75\).*not \(75,\)"),
        (lambda batch: batch.step(NOTHING * 1.0), "whole numbers, not float64"),
        (lambda batch: batch.step([[0], [0, 0]]), "rows of one length"),
        (lambda batch: batch.step(None), "shape"),
        (lambda batch: batch.step(NOTHING - [[0], [1]]), "ADR in game 1 must be from 0 to .*, not -1"),
        (lambda batch: batch.step(NOTHING + 2**32), "not 4294967296"),
        (lambda batch: batch.take([2]), "from 0 to 1"),
        (lambda batch: batch.reset([0.5]), "from 0 to 1"),
        (lambda batch: batch.state(-1), "from 0 to 1, not -1"),
        (lambda batch: batch.set_state(0, {"phase": "S1901M", "units": {"ITALY": ["A ION"]}}), "A ION"),
        (lambda batch: batch.encode(0, {"FRENCH": []}), "did you mean FRANCE"),
        (lambda batch: batch.encode(0, {"FRANCE": ["Paris nach Burgund"]}), "no order in datc notation"),
        (lambda batch: batch.encode(0, {"FRANCE": ["A PAR - MOS"]}), "never legal"),
        (lambda batch: batch.encode(0, {"FRANCE": ["A MUN - BUR"]}), "nothing to order in MUN"),
        (lambda batch: batch.encode(0, {"FRANCE": ["A PAR H", "A PAR - BUR"]}), "two orders"),
        (lambda batch: batch.encode(0, {"FRANCE": ["F PAR H"]}), "the unit there is A PAR"),
        (lambda batch: batch.encode(0, {"FRANCE": ["A PAR S A BRE"]}), "the unit there is F BRE"),
        (lambda batch: batch.encode(0, {"FRANCE": [7]}), "no order"),
        (lambda batch: DiplomacyBatch(0), "from 1, not 0"),
        (lambda batch: DiplomacyBatch(beginners=True), "beginners"),
        (lambda batch: DiplomacyBatch(round="season"), "one phase a step"),
        (lambda batch: DiplomacyBatch(bord="standard"), "did you mean board"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(call, cause):
    batch = DiplomacyBatch(2)
    with pytest.raises(Refused, match=cause):
        call(batch)
    assert batch.state(0) == batch.state(1) == DiplomacyBatch().state(0)


def test_a_fleet_must_name_its_coast_and_an_army_need_not_leave_it_out():
    batch = DiplomacyBatch()
    batch.set_state(0, {"phase": "S1901M", "units": {"FRANCE": ["F GAS", "A MAR"]}})
    assert batch.decode(0, batch.encode(0, {"FRANCE": "a mar - spa/sc"})) == {"FRANCE": ["F GAS H", "A MAR - SPA"]}
    with pytest.raises(Refused, match="must name the coast"):
        batch.encode(0, {"FRANCE": "F GAS - SPA"})


def test_the_arrays_cannot_be_written():
    with pytest.raises(ValueError, match="read-only"):
        DiplomacyBatch().unit[0, 0] = 999
