"""Two properties: no word is passed over in silence, and no report shows what was not used."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from spielleiter.beerace.game import GAME
from tests.beerace.notation.test_mails import OPENING, RACE, UNDERSTOOD
from tests.beerace.support import played, read

VALID = [
    *((RACE, text) for text, _ in UNDERSTOOD),
    (RACE, "Stimme Summsi: nein\nStimme Brummer: ja\nStimme Wühler: Enthaltung\nSummsi: 4\nMaja: 1\nsnw"),
    (RACE, "Summsi: wenn Feld Brummer > 3 und\nnicht Bodo bei Summsi ja stimmt dann 6;\nsonst 2\nMaja: 3"),
    (OPENING, "Umtausch: Kujambel\nStart: Summsi, Maja\nSummsi: 4\nMaja: 6"),
    (OPENING, "Start:\n- Maja\n- Summsi\nIch tausche meinen Honig in Punkte um."),
]
UNKNOWN_WORDS = st.builds("{}{}".format, st.sampled_from(["qx", "Qx"]), st.text("abcäßz", min_size=2, max_size=6))


@settings(max_examples=600)
@given(st.sampled_from(VALID), UNKNOWN_WORDS, st.data())
def test_an_unknown_word_changes_nothing_and_is_shown_or_makes_its_order_faulty(valid, word, data):
    start, text = valid
    place = data.draw(st.sampled_from([0, len(text), *(gap.start() for gap in re.finditer(r"\s", text))]))
    before, after = read(start, text), read(start, f"{text[:place]} {word} {text[place:]}".strip())
    assert any(word in line for line in after.unused_lines)
    assert after.summary == before.summary or any(line.faults for line in after.lines)


SECRETS = st.sampled_from(
    [
        "Summsi: wenn {word} dann 6, sonst 2",
        "Summsi: wenn Honig Bodo > 4711 dann 6, sonst 2",
        "Summsi: 2, außer wenn Feld Brummer = 4711, dann 6",
        "Wenn Bodo {word} ist:\nSummsi: 6\nsonst:\nSummsi: 2",
        "Summsi: 6\nAber nur, wenn {word}. Sonst 2.",
        "Summsi: 2 ({word})\nMaja: 4711",
        "Summsi: 6 (gestrichen)\nSummsi: 2\nStimme {word}: ja",
        "Summsi: 2\nStimme Brummer: ja, falls {word}",
        "Summsi: 2\n\nRunde 4711:\nSummsi: 6\nStart: Maja, {word}",
        "Schwarm | Zug | Notiz\nSummsi | 2 | {word}",
    ]
)


@settings(max_examples=60)
@given(SECRETS, UNKNOWN_WORDS, st.sampled_from([str, str.upper, lambda text: text.replace("\n", "\r\n")]))
def test_a_report_is_that_of_the_plain_orders_whatever_else_was_written(secret, word, respell):
    written, plain = (played(RACE, {"Anna": text}) for text in (respell(secret.format(word=word)), "Summsi: 2"))
    assert GAME.report(written, "de") == GAME.report(plain, "de")
    assert GAME.disclose(written) == GAME.disclose(plain)
