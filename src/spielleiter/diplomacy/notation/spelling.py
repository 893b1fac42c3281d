"""Words that are one slip away from a known one. They decide what is reported and hinted at, never what is ordered."""

from functools import lru_cache

from spielleiter.diplomacy.notation.vocabulary import Vocabulary


def _shortenings(word: str) -> set[str]:
    return {word, *(word[:index] + word[index + 1 :] for index in range(len(word)))}


@lru_cache(maxsize=64)
def _index(vocabulary: Vocabulary) -> dict[str, set[tuple[str, str]]]:
    index: dict[str, set[tuple[str, str]]] = {}
    for word, meaning in vocabulary.meanings.items():
        if len(word) >= (3 if meaning[0] == "P" else 5):
            for short in _shortenings(word):
                index.setdefault(short, set()).add(meaning)
    return index


def near(vocabulary: Vocabulary, word: str, roles: str) -> list[str]:
    """The values of the words in these roles that a folded word nearly spells."""
    if len(word) > vocabulary.longest_word + 1:
        return []
    found = (meaning for short in _shortenings(word) for meaning in _index(vocabulary).get(short, ()))
    return sorted({value for role, value in found if role and role in roles})
