"""Unique labels for the bots of a series."""

import itertools
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from spielleiter.core.errors import printable
from spielleiter.match.bots import Bot


def label_variants(label: str) -> Iterator[str]:
    """`label`, `label#2`, `label#3` and so on, with unprintable characters replaced."""
    yield printable(label)
    yield from (f"{printable(label)}#{number}" for number in itertools.count(2))


def with_distinct_labels(bots: Iterable[Bot]) -> list[Bot]:
    """The second `miner` becomes `miner#2`."""
    distinct: dict[str, Bot] = {}
    for bot in bots:
        label = next(name for name in label_variants(bot.label) if name not in distinct)
        distinct[label] = replace(bot, label=label)
    return list(distinct.values())
