"""Texts for players, in German and English. Each package keeps its `Text` constants in a `messages` module."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

__all__ = ["Language", "Text", "joined"]

Language = Literal["de", "en"]
LANGUAGES: tuple[Language, ...] = ("de", "en")


class Text(Struct, frozen=True):
    """One text in both languages. `text["de"]` selects a language."""

    en: str
    de: str

    def __getitem__(self, language: Language) -> str:
        return self.de if language == "de" else self.en

    def format(self, **values: object) -> "Text":
        """Fill in the `{placeholders}`. A value that is itself a `Text` is inserted in the matching language."""

        def filled(language: Language) -> str:
            return self[language].format_map({k: v[language] if isinstance(v, Text) else v for k, v in values.items()})

        return Text(filled("en"), filled("de"))

    @classmethod
    def same(cls, text: str) -> "Text":
        """Return a text that is the same in both languages, such as a name or a quotation."""
        return cls(text, text)


def joined(separator: str | Text, texts: Iterable[Text]) -> Text:
    """Join texts in each language, like `str.join`."""
    between, parts = Text.same(separator) if isinstance(separator, str) else separator, list(texts)
    return Text(between.en.join(part.en for part in parts), between.de.join(part.de for part in parts))
