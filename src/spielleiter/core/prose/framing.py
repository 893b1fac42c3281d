"""Whether the prose of a mail leaves its orders standing, judged after a game has read them.

A reader applies the sentences that it understands. But there is no end to the ways of taking an order back, or of
only mentioning it. So the other sentences are scored by logistic regression, with the weights that
`scripts/train_prose` fits to labelled mails. A table holds a mail that scores high. Nothing here changes what is read.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from math import fsum
from pathlib import Path
from typing import Literal

from spielleiter.core.prose.features import MASKS, Mask, Passage, passages
from spielleiter.core.prose.remarks import effect_of_next_sentence, effect_of_remark, refers_plainly
from spielleiter.core.prose.sentences import unread_sentences

Doubt = Literal["not_given", "changed"]

WEIGHTS = Path(__file__).with_name("weights.tsv")
# A lower value holds more harmless mails, and a higher one lets more doubtful ones pass.
DOUBTFUL_FROM = 0.35


def doubtful_line(
    lines: Sequence[str], left_over: Mapping[int, Sequence[str]], ordering: Collection[int], mask: Mask
) -> tuple[int, Doubt] | None:
    """Return the line whose prose puts the orders most in doubt, if any does. See `unread_sentences`."""
    if not ordering or not left_over:
        return None
    unread = []
    for sentence in unread_sentences(lines, left_over, ordering):
        if sentence.standing != "above" and effect_of_next_sentence(sentence.text):
            # The reader has applied it, but perhaps to the wrong order.
            if not refers_plainly(mask(sentence.text), MASKS):
                return sentence.first, "changed"
        elif not (sentence.standing == "remark" and effect_of_remark(sentence.text)):
            unread.append(sentence)
    found = passages(unread, mask)
    worst = max(found, key=score, default=None)
    if worst is None or score(worst) < DOUBTFUL_FROM:
        return None
    # Of two sentences, the one that is more doubtful by itself is quoted.
    halves = (each for each in found if len(each.sentences) == 1 and each.sentences[0] in worst.sentences)
    [sentence] = max(halves, key=score).sentences
    return sentence.first, "not_given" if sentence.standing == "above" else "changed"


def score(passage: Passage) -> float:
    """Return the log-odds that the passage puts the orders in doubt."""
    # `fsum` does not depend on the order of a set, which differs between processes.
    return passage.scale * fsum(filter(None, map(_weights().get, passage.features)))


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())
    return {feature: float(weight) for weight, feature in rows}
