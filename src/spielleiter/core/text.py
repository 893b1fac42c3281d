"""What players read, in German and English. A package's catalogue is its `messages` module of `Text` constants."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

__all__ = ["Language", "Text", "joined"]

Language = Literal["de", "en"]
LANGUAGES: tuple[Language, ...] = ("de", "en")


class Text(Struct, frozen=True):
    en: str
    de: str

    def __getitem__(self, language: Language) -> str:
        return self.de if language == "de" else self.en

    def format(self, **values: object) -> "Text":
        """Fill the `{placeholders}`. A value that is a `Text` goes in with the matching language."""

        def filled(language: Language) -> str:
            return self[language].format_map({k: v[language] if isinstance(v, Text) else v for k, v in values.items()})

        return Text(filled("en"), filled("de"))

    @classmethod
    def same(cls, text: str) -> "Text":
        """A name or a quotation, which reads the same in both languages."""
        return cls(text, text)


def joined(separator: str | Text, texts: Iterable[Text]) -> Text:
    between, parts = Text.same(separator) if isinstance(separator, str) else separator, list(texts)
    return Text(between.en.join(part.en for part in parts), between.de.join(part.de for part in parts))
