import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.core.pictures import to_png
from spielleiter.diplomacy.drawing import (
    POWER_COLOURS,
    Build,
    Convoy,
    Disband,
    Dislodged,
    Hold,
    Move,
    Retreat,
    Scene,
    StandOff,
    Support,
    Unit,
    draw,
    geometry,
    palette,
)
from tests.diplomacy.drawing.reading import lines, parse, units
from tests.diplomacy.positions import STANDARD

ARMY = Unit("GERMANY", "army", "MUN")
FLEET = Unit("RUSSIA", "fleet", "STP/SC")
FALLIBLE = [
    Move("MUN", "BUR"),
    Move("MUN", "BUR", convoyed=True),
    Hold("MUN"),
    Support("MUN", "BUR"),
    Support("MUN", "RUH", "BUR"),
    Convoy("NTH", "LON", "BEL"),
    Retreat(ARMY, "BOH"),
]


def words(svg):
    return [text.text for text in parse(svg).iter("text")]


def busy_scene(seed, legal):
    """34 units with a move, a hold or a support each."""
    chance = random.Random(seed)
    places = sorted(geometry.load(STANDARD).places)
    pieces, marks = [], []
    for place in chance.sample(sorted(STANDARD.steps["A"]), 22) + chance.sample(
        sorted(STANDARD.steps["F"].keys() - STANDARD.steps["A"]), 12
    ):
        letter = "A" if place in STANDARD.steps["A"] else "F"
        unit = Unit(chance.choice(STANDARD.powers), "army" if letter == "A" else "fleet", place)
        target, failed = chance.choice(STANDARD.steps[letter][place] if legal else places), chance.random() < 0.3
        moves = [mark for mark in marks if isinstance(mark, Move) and mark.target == target]
        choices = [Move(place, target, failed), Hold(place), Support(place, target, failed=failed)]
        choices += [Support(place, move.origin, target, failed) for move in moves]
        if not legal:
            other = chance.choice(places)
            choices += [Convoy(place, other, target), Move(other, target, convoyed=True), Support(place, other, target)]
            choices += [Retreat(replace(unit, power="ITALY"), target), StandOff(target)]
        pieces.append(unit)
        marks.append(chance.choice(choices))
    return Scene(
        "Herbst 1907", pieces, {centre: chance.choice(STANDARD.powers) for centre in sorted(STANDARD.centres)}, marks
    )


def test_every_province_is_labelled_once_with_its_code():
    assert sorted(word for word in words(draw(Scene("x"), "en")) if word in STANDARD.provinces) == sorted(
        STANDARD.provinces
    )


def test_units_are_drawn_at_their_places():
    places = geometry.load(STANDARD).places
    assert units(draw(Scene("", [ARMY, FLEET]), "en")) == {
        "GERMANY army MUN": places["MUN"].unit,
        "RUSSIA fleet STP/SC": places["STP/SC"].unit,
    }


@pytest.mark.parametrize("mark", [Build(ARMY), Disband(ARMY), Dislodged(ARMY), Retreat(ARMY, "BOH")])
def test_a_mark_draws_its_unit_whether_or_not_it_is_listed(mark):
    alone = draw(Scene("", marks=[mark]), "en")
    assert list(units(alone)) == ["GERMANY army MUN"]
    assert alone == draw(Scene("", [ARMY], marks=[mark]), "en")


def test_a_centre_has_its_owners_colour_and_is_counted():
    svg = draw(Scene("Title", owners={"BEL": "ITALY", "HOL": "ITALY"}), "en")
    fills = {path.get("data-province"): path.get("fill") for path in parse(svg).iterfind(".//path[@data-province]")}
    assert fills["BEL"] == palette.tint(POWER_COLOURS["ITALY"]) != fills["DEN"]
    said = words(svg)
    assert [said[said.index(name) - 1] for name in ("Italy", "France", "Neutral centres")] == ["2", "0", "32"]


def test_every_kind_of_mark_looks_different_and_so_does_its_failure():
    marks = [*FALLIBLE, *(replace(mark, failed=True) for mark in FALLIBLE)]
    marks += [Dislodged(ARMY), Disband(ARMY), Build(ARMY), StandOff("BUR")]
    assert len({draw(Scene("", [ARMY], marks=[mark]), "en") for mark in marks}) == len(marks)


@pytest.mark.parametrize(
    ("language", "expected"),
    [("de", {"Österreich", "Flotte", "Rückzug", "ok"}), ("en", {"Austria", "Fleet", "Retreat", "ec"})],
)
def test_the_legend_speaks_the_readers_language(language, expected):
    assert expected <= set(words(draw(Scene("", marks=[Hold("MUN")]), language)))


@pytest.mark.parametrize(("origin", "target"), [("UKR", "RUM"), ("DEN", "SWE")])
def test_the_cross_of_a_failed_move_is_not_hidden_by_a_label(origin, target):
    picture = parse(draw(Scene("", marks=[Move(origin, target, failed=True)]), "en"))
    x, y = lines(picture.find(f"svg//path[@stroke='{palette.FAILURE}']").get("d"))[0].mean(axis=0)
    label_x, label_y = geometry.load(STANDARD).places[target].label
    assert abs(x - label_x) > 20 or abs(y - label_y) > 11


def test_a_picture_without_marks_does_not_explain_them():
    assert "Retreat" not in words(draw(Scene(""), "en"))


def test_a_title_stays_text():
    picture = parse(draw(Scene('</title><script>"&\x00\ud800\n'), "en"))
    assert picture.find("title").text == picture.find("text").text == '</title><script>"&�� '
    assert picture.find(".//script") is None


def test_a_very_long_title_is_cut_and_set_smaller():
    short, long = (parse(draw(Scene(title), "en")).find("text") for title in ("Herbst 1901", "Herbst " * 999))
    assert long.text.endswith("…") and float(long.get("font-size")) < float(short.get("font-size"))


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (Scene("", [Unit("PRUSSIA", "army", "BER")]), "unknown power 'PRUSSIA'"),
        (Scene("", [Unit("ITALY", "army", "SWI")]), "unknown place 'SWI'"),
        (Scene("", marks=[Move("MUN", "XYZ")]), "unknown place 'XYZ'"),
        (Scene("", owners={"RUH": "ITALY"}), "unknown supply centre 'RUH'"),
        (Scene("", owners={"BEL": "BELGIUM"}), "unknown power 'BELGIUM'"),
    ],
)
def test_what_the_board_does_not_have_is_refused_by_name(scene, message):
    with pytest.raises(Refused, match=message):
        draw(scene, "en")


@pytest.mark.parametrize(
    "mark",
    [
        Move("MUN", "MUN"),
        Move("MUN", "BER/NC"),
        Move("MUN", "SYR", convoyed=True),
        Support("MUN", "MUN"),
        Support("MUN", "MUN", "MUN"),
        Convoy("MUN", "MUN", "MUN"),
        Retreat(ARMY, "MUN"),
    ],
)
def test_an_order_that_makes_no_sense_is_still_drawn(mark):
    scene = Scene("", [ARMY], marks=[Hold("BER")])
    assert len(draw(replace(scene, marks=[Hold("BER"), mark]), "en")) > len(draw(scene, "en"))


@pytest.mark.parametrize("seed", range(15))
def test_any_orders_give_a_picture_that_does_not_depend_on_their_order(seed):
    scene = busy_scene(seed, legal=False)
    once = {(mark.origin[:3], mark.target[:3]): mark for mark in scene.marks if isinstance(mark, Move)}
    marks = [*once.values(), *(mark for mark in scene.marks if not isinstance(mark, Move))]
    svg = draw(replace(scene, marks=marks), "de")
    assert svg == draw(replace(scene, marks=marks[::-1]), "de")
    assert len(units(svg)) >= len(scene.units)


def test_a_busy_season_is_small_enough_for_mail():
    assert max(len(draw(busy_scene(seed, legal=True), "de").encode()) for seed in range(5)) < 150_000


def test_a_picture_has_no_names_or_styles_that_could_clash_in_a_page():
    for node in parse(draw(busy_scene(0, legal=False), "de")).iter():
        assert node.tag in {"svg", "title", "g", "path", "circle", "rect", "text"}
        assert not {"id", "class", "style", "href"} & node.attrib.keys()


def test_a_picture_becomes_a_png():
    assert to_png(draw(busy_scene(0, legal=True), "de"), 300) != to_png(draw(Scene(""), "de"), 300)


def test_drawing_loads_nothing_heavy():
    code = (
        "import sys; from spielleiter.diplomacy.drawing import Scene, draw; draw(Scene(''), 'en');"
        "sys.exit(bool({'numpy', 'shapely', 'resvg_py'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
