"""Fits `core/prose/weights.tsv` to the labelled mails beside this file: `python scripts/train_prose`.

The mails are model-written and model-labelled. Each line is one: `!` if its prose puts its orders in doubt and `.` if
not, then its text, with `\\n` for a line break and `@` for the orders. To mend a wrong judgement, add the mail to its
game's `*-stressed.txt`, whose lines count several times, and run this again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation import checker
from spielleiter.core.prose.features import Mask, Passage, passages
from spielleiter.core.prose.framing import WEIGHTS
from spielleiter.core.prose.sentences import unread_sentences
from spielleiter.diplomacy.model.board import shipped_board
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.reports import framing

ORDERS = re.compile(r"(?<!\w)@(?!\w)")
STRESS = 8
LEAST_MAILS = 3
# Features below this are dropped, and the others fitted again.
LEAST_WEIGHT = 0.08
PENALTY = 0.3
# By a feature's first character: intercepts and combinations of kinds are few, and pieces of words are many.
PENALTY_FACTORS = {"@": 0.01, "+": 0.05, "&": 0.3, "#": 3.0}


class Example(NamedTuple):
    is_doubtful: bool
    times: int
    passages: list[Passage]


def masks() -> dict[str, Mask]:
    """The positions in which the mails were written."""
    ordered = set(map(province_of, ["MUN", "BUR", "BER", "SIL", "KIE", "HOL"]))
    names = Names(["Anna", "Bodo", "Clara"], ["Summsi", "Maja", "Brummer", "Wühler"])
    return {
        "diplomacy": framing.mask_for(shipped_board(), "GERMANY", ordered),
        "bee-race": checker.mask_for(names, "Anna"),
    }


def examples() -> Iterator[Example]:
    for game, mask in masks().items():
        for name, times in ((f"{game}.txt", 1), (f"{game}-stressed.txt", STRESS)):
            for mail in Path(__file__).with_name(name).read_text("utf-8").splitlines():
                lines = mail[2:].split("\\n")
                pieces = dict(enumerate(map(ORDERS.split, lines), 1))
                left_over = {n: [part.lstrip(" ,;-–") for part in pieces[n] if re.search(r"\w", part)] for n in pieces}
                ordering = {n for n in pieces if len(pieces[n]) > 1}
                if found := passages(list(unread_sentences(lines, left_over, ordering)), mask):
                    yield Example({"!": True, ".": False}[mail[0]], times, found)


def fit(mails: Sequence[Example], features: Sequence[str]) -> dict[str, float]:
    """A mail's odds are the sum of its passages' odds, since the label does not say which passage is doubtful."""
    columns = {feature: column for column, feature in enumerate(features)}
    every = [passage for mail in mails for passage in mail.passages]
    rows = [sorted(columns[feature] for feature in passage.features if feature in columns) for passage in every]
    sizes = list(map(len, rows))
    values = np.repeat([passage.scale for passage in every], sizes)
    matrix = csr_array((values, np.concatenate(rows), np.cumsum([0, *sizes])), shape=(len(rows), len(features)))
    mail_of = np.repeat(np.arange(len(mails)), [len(mail.passages) for mail in mails])
    labels, times = np.array([(mail.is_doubtful, mail.times) for mail in mails]).T
    penalties = PENALTY * np.array([PENALTY_FACTORS.get(feature[0], 1.0) for feature in features])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(matrix @ weights)
        total = np.bincount(mail_of, odds)
        errors = times * (total / (1 + total) - labels) / total
        value = times @ (np.log1p(total) - labels * np.log(total)) + penalties @ weights**2 / 2
        return value, matrix.T @ (errors[mail_of] * odds) + penalties * weights

    return dict(zip(features, minimize(loss, np.zeros(len(features)), jac=True, method="L-BFGS-B").x, strict=True))


def main() -> None:
    mails = list(examples())
    counts: Counter[str] = Counter()
    for mail in mails:
        counts.update(dict.fromkeys(set().union(*(passage.features for passage in mail.passages)), mail.times))
    weights = fit(mails, sorted(feature for feature, count in counts.items() if count >= LEAST_MAILS))
    weights = fit(mails, [feature for feature, weight in weights.items() if abs(weight) >= LEAST_WEIGHT])
    WEIGHTS.write_text("".join(f"{weight:.2f}\t{feature}\n" for feature, weight in weights.items()), "utf-8")
    print(f"{len(weights):,} weights from {len(mails):,} mails")


if __name__ == "__main__":
    main()
