"""Words that are one slip away from a known one. They decide what is reported and hinted at, never what is ordered."""

from functools import lru_cache

from spielleiter.diplomacy.notation.grammar.vocabulary import Meaning, Vocabulary

LIST_WORDS = ("retreat", "retreats", "build", "disband")


def _shortenings(word: str) -> set[str]:
    return {word, *(word[:index] + word[index + 1 :] for index in range(len(word)))}


@lru_cache(maxsize=64)
def _index(vocabulary: Vocabulary) -> dict[str, set[Meaning]]:
    index: dict[str, set[Meaning]] = {}
    for word, meaning in vocabulary.words.items():
        if len(word) >= (3 if meaning.value else 5) and "word" not in meaning.classes:
            for short in _shortenings(word):
                index.setdefault(short, set()).add(meaning)
    return index


def near(vocabulary: Vocabulary, word: str, *classes: str) -> list[str]:
    """Return the values of the words of these classes that a folded word nearly spells."""
    if len(word) > vocabulary.longest_word + 1:
        return []
    found = (meaning for short in _shortenings(word) for meaning in _index(vocabulary).get(short, ()))
    return sorted({meaning.value for meaning in found if not meaning.classes.isdisjoint(classes)})


def looks_like_a_place(vocabulary: Vocabulary, word: str) -> bool:
    return len(word) <= max(vocabulary.code_lengths) or bool(near(vocabulary, word, "province"))
