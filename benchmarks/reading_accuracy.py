"""How the order readers do on the mails in `benchmarks/mails`, which are model-written and model-labelled.

A mail opens with a line such as `=== dip | A MUN - BUR` or `=== bee | Brummer+, Summsi 3`: its game, and the moves and
votes that its author means, or `none`. `--show misread` prints the mails with that result.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spielleiter.beerace.game import GAME as BEE_RACE
from spielleiter.core.postal import Reading
from spielleiter.diplomacy.game import GAME as DIPLOMACY

MAILS = Path(__file__).with_name("mails")
RESULTS = ["right", "held", "refused", "misread"]
GERMANY = {"phase": "F1901M", "units": {"GERMANY": ["A BER", "A MUN", "F KIE"], "FRANCE": ["A PAR"]}}
GERMANY["centres"] = {"GERMANY": ["BER", "MUN", "KIE"], "FRANCE": ["PAR"]}
RACE = {
    "race_round": 2,
    "turn": 5,
    "players": {
        "Anna": {"swarms": ["Summsi", "Maja"]},
        "Bodo": {"swarms": ["Brummer"]},
        "Clara": {"swarms": ["Wühler"]},
    },
    "racing": {
        "Summsi": {"field": 3, "order": 2},
        "Maja": {"field": 4},
        "Brummer": {"field": 4, "order": 5},
        "Wühler": {"field": 6, "order": 3},
    },
}
SHORT = {"Vote ": "", ": yes": "+", ": no": "-", ": abstain": "=", ":": ""}


class LabelledMail(NamedTuple):
    game: str
    meant: set[str]
    text: str

    def read(self) -> Reading:
        game, state, seat = (DIPLOMACY, GERMANY, "GERMANY") if self.game == "dip" else (BEE_RACE, RACE, "Anna")
        rules = game.profiles.by_name(None)
        return game.read(rules, game.read_state(rules, state), seat, self.text)

    def result(self) -> str:
        """`refused`: nothing false counts, and what is missing was pointed out as faulty or as no submission."""
        reading = self.read()
        orders = {re.sub("|".join(SHORT), lambda found: SHORT[found[0]], order) for order in reading.summary}
        orders = {order for order in orders if not order.endswith(" H")}
        if reading.doubts:
            return "held"
        if orders == self.meant and (self.meant or not (reading.has_orders and reading.complete)):
            return "right"
        is_told = not reading.has_orders or any(line.faults for line in reading.lines)
        return "refused" if orders <= self.meant and is_told else "misread"


def mails(path: Path) -> Iterator[LabelledMail]:
    for block in re.split(r"(?m)^=== (?=dip|bee)", path.read_text("utf-8"))[1:]:
        head, _, text = block.partition("\n")
        game, _, meant = head.partition(" | ")
        yield LabelledMail(game, {order.strip() for order in meant.split(",")} - {"none"}, text.strip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", choices=RESULTS)
    shown = parser.parse_args().show
    for path in sorted(MAILS.glob("*.txt")):
        results = [(mail, mail.result()) for mail in mails(path)]
        print(*(f"{mail.text}\n\n" for mail, result in results if result == shown), sep="", end="")
        counts = Counter(result for _, result in results)
        print(f"{path.stem}: {len(results)} mails,", ", ".join(f"{counts[result]} {result}" for result in RESULTS))


if __name__ == "__main__":
    main()
