"""Unique labels for the bots of a series."""

import itertools
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from spielleiter.core.errors import printable
from spielleiter.match.bots import Bot


def numbered(label: str) -> Iterator[str]:
    """The names that a bot may get, made fit for files and terminals."""
    yield printable(label)
    yield from (f"{printable(label)}#{number}" for number in itertools.count(2))


def with_distinct_labels(bots: Iterable[Bot]) -> list[Bot]:
    """The second `miner` becomes `miner#2`."""
    distinct: dict[str, Bot] = {}
    for bot in bots:
        label = next(name for name in numbered(bot.label) if name not in distinct)
        distinct[label] = replace(bot, label=label)
    return list(distinct.values())
