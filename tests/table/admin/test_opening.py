"""The players file, wish lists and the opening mail."""

from collections import Counter
from itertools import permutations
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.core.errors import Refused
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.admin.wishes import allot, read_wishes
from spielleiter.table.model.table import all_tables, match_seat, postal_game
from tests.table.support import POWERS, START, address

NAMES = ["Jürgen Weiß", "Zoë", "Cem", "Dora", "Emil", "Frida", "Gero"]
LANDS = ["Österreich", "England", "Frankreich", "Deutschland", "Italien", "Russland", "Türkei"]
PLAIN = "name,email,seat\n" + "".join(f"{n},{address(p)},{s}\n" for n, p, s in zip(NAMES, POWERS, LANDS, strict=True))
DIPLOMACY = postal_game("diplomacy")


def opened(driver, players, game=DIPLOMACY, name="ST1111", **options):
    data = players if isinstance(players, bytes) else players.encode()
    return open_table(
        driver.store, TableSpec(name=name, game=game, players=data, deadline="8.1.2021 20:00", **options), START
    )


def wishing(header, wishes):
    return f"name,email,{header}\n" + "".join(f"P{n},p{n}@example.org,{wish}\n" for n, wish in enumerate(wishes))


def wishes_of(text):
    _, state = DIPLOMACY.open_table(DIPLOMACY.profiles.by_name(), [])
    return read_wishes(text, POWERS, lambda name: match_seat(DIPLOMACY, state, name))


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        normalize("NFD", PLAIN.replace("seat", "Wünsche")),
        "sep=;\nSpieler der Partie ST1111;;\n;;\n" + PLAIN.replace(",", ";").replace("\n", "\n;;\n\n"),
        PLAIN.replace("name,email,seat", "NAME,E-Mail,Großmacht").replace("example.org", "Example.ORG"),
        PLAIN.replace(",", "\u00a0, ").replace("n W", "n\u00a0W"),
        "".join('"' + line.replace(",", '","') + '","",\n' for line in PLAIN.splitlines()),
        "".join(f"{number},{line}\n" for number, line in enumerate(PLAIN.splitlines())),
        "Vorname,Nachname,Mail,Land\nJürgen,Weiß,austria@example.org,AUS\n"
        + "".join(line.replace(",", ",,", 1) + "\n" for line in PLAIN.splitlines()[2:]),
    ],
)
def test_the_players_file_works_as_spreadsheets_save_it(empty_driver, saved):
    seats = opened(empty_driver, saved).seats
    assert [(seat.name, seat.player, *seat.addresses) for seat in seats.values()] == [
        (power, name, address(power)) for power, name in zip(POWERS, NAMES, strict=True)
    ]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "needs a header row"),
        ("name,email\n", "names no player"),
        (b"PK\x03\x04...", "save it as CSV"),
        (PLAIN.encode("utf-16-le"), "the players file is not text, or is UTF-16 without a byte order mark"),
        (PLAIN.encode("utf-16-be"), "the players file is not text, or is UTF-16 without a byte order mark"),
        (PLAIN.replace("england@", "england"), "line 3 .* not an e-mail address"),
        (PLAIN.replace("england@", "austria@"), "stands twice"),
        (PLAIN.replace("Türkei", "Spanien"), "cannot have the seat 'Spanien'; free: Turkey"),
        (PLAIN.replace("Türkei", "England"), "cannot have the seat"),
        (PLAIN.rpartition("Gero")[0], "has 6 players, but 7 are needed"),
        (PLAIN + "Hanna,hanna@example.org,\n", "has 8 players"),
        (wishing("wishes", ["Spanien"] * 7), "P0: the wish 'Spanien'"),
        (wishing("wishes", ["FF"] * 7), "twice"),
        (wishing("wishes", ["F"] * 101), "at most 100 players"),
        (PLAIN + "\n" * (1 << 20), "limit of 1 MiB"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_faulty_players_file_is_refused_with_its_cause_and_opens_nothing(empty_driver, saved, cause):
    with pytest.raises(Refused, match=cause):
        opened(empty_driver, saved)
    assert all_tables(empty_driver.store, START) == [] and empty_driver.outbox() == []


def test_the_bee_races_columns_work_under_german_headers(empty_driver):
    saved = "Name;E-Mail;Schwärme;Kujambel\nAnna;a@example.org;Summsi, Maja;1.500\nBodo;b@example.org;Brummer;\n"
    players = opened(empty_driver, saved.encode("cp1252"), postal_game("bee-race")).row.state["players"]
    assert [(list(own["swarms"]), own["kujambel"]) for own in players.values()] == [
        (["Summsi", "Maja"], 1500),
        (["Brummer"], 0),
    ]


@pytest.mark.parametrize("name", ["", "a/b", "..", "x" * 41, "st-1111"])
def test_a_name_must_be_plain_and_new(driver, name):
    with pytest.raises(Refused, match=r"cannot name a table|already a table ST1111"):
        opened(driver, PLAIN, name=name)


@pytest.mark.parametrize(
    "text",
    [
        "FREITAG",
        "freitag",
        "F-R-E-I-T-A-G",
        "Frankreich, Russland, England, Italien, Türkei, Österreich-Ungarn, Deutsches Reich",
        "France > Russia > England > Italy > Turkey > Austria > Germany",
        "1. FRA 2. RUS 3. ENG 4. ITA 5. TUR 6. AUS 7. GER",
        "Austria=6, England=3, France=1, Germany=7, Italy=4, Russia=2, Turkey=5",
        "6 3 1 7 4 2 5",
    ],
)
def test_wishes_are_names_in_order_ranks_or_initials(text):
    wishes = wishes_of(text)
    assert sorted(wishes, key=wishes.get) == ["FRANCE", "RUSSIA", "ENGLAND", "ITALY", "TURKEY", "AUSTRIA", "GERMANY"]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Wünsche", [f"{land}, Türkei" for land in LANDS[:-1]] + [""]),
        ("Wunsch 1,Wunsch 2", [f"{land},Türkei" for land in LANDS[:-1]] + [","]),
        (",".join(LANDS), ["," * number + "1" for number in range(7)]),
    ],
)
def test_wishes_stand_in_one_column_in_several_or_under_the_powers(empty_driver, header, cells):
    assert [seat.player for seat in opened(empty_driver, wishing(header, cells)).seats.values()] == [
        f"P{n}" for n in range(7)
    ]


@given(st.lists(st.lists(st.integers(1, 5), min_size=5, max_size=5), min_size=5, max_size=5), st.integers(0, 99))
def test_the_sum_of_ranks_is_least_and_then_the_sum_of_their_squares(rows, seed):
    ranks = [dict(zip("abcde", row, strict=True)) for row in rows]

    def cost(seats):
        got = [own[seat] for own, seat in zip(ranks, seats, strict=True)]
        return sum(got), sum(rank * rank for rank in got)

    allotted = allot(ranks, "abcde", seed)
    assert sorted(allotted) == list("abcde") and cost(allotted) == min(map(cost, permutations("abcde")))


def test_the_lot_is_fair():
    drawn = Counter(tuple(allot([{"a": 1, "b": 2, "c": 3}] * 3, "abc", seed)) for seed in range(600))
    assert len(drawn) == 6 and min(drawn.values()) > 70


def test_the_recorded_seed_draws_the_same_lots_again(empty_driver):
    players = wishing("wishes", ["FREITAG"] * 7)
    first = opened(empty_driver, players)
    second = opened(empty_driver, players, name="Again", seed=first.row.beginning.seed)
    assert [seat.player for seat in first.seats.values()] == [seat.player for seat in second.seats.values()]
    assert str(first.row.beginning.seed) in first.entries()[0].text.en


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        (
            "de",
            [
                "spielst du Deutschland",
                "Freitag, 8.1.2021, 20:00 Uhr",
                "ST1111 – Deutschland – F1901",
                "Geltende Regeln",
            ],
        ),
        (
            "en",
            ["you play Germany", "Friday, 8 January 2021, 20:00", "ST1111 – Germany – Spring 1901", "Rules in force"],
        ),
    ],
)
def test_the_opening_mail_tells_each_player_all_they_need(empty_driver, language, parts):
    driver = empty_driver.open(language=language)
    (mail,) = driver.outbox("GERMANY")
    assert all(part in mail.text for part in [*parts, driver.seat("GERMANY")["link"], *map(address, POWERS)])
    assert len(mail.pictures) == 1
    assert driver.write("GERMANY", driver.template("GERMANY"), subject=f"Re: {mail.subject}").content.reading.complete
