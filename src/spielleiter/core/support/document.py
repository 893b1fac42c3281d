"""A setting whose value is a whole file, such as a board."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import ClassVar, Self

import msgspec

from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, one_of, quoted, unknown
from spielleiter.core.support.files import read_bytes
from spielleiter.core.text import Text


class Document(ABC):
    """It is fixed for a whole game, and is stored with the rules: by name if it is shipped, and otherwise whole."""

    max_bytes: ClassVar[int]
    # Empty unless it is shipped.
    name: str
    title: Text
    # The defaults that it gives to other settings.
    defaults: Mapping[str, Json]

    @classmethod
    @abstractmethod
    def shipped_names(cls) -> Sequence[str]: ...

    @classmethod
    @abstractmethod
    def shipped(cls, name: str) -> Self: ...

    @classmethod
    @abstractmethod
    def parse(cls, data: bytes, folder: Path | None = None) -> Self:
        """From a file's content. It may name other files only in `folder`. Raises `Refused`."""

    @classmethod
    def from_content(cls, content: Json) -> Self:
        """The inverse of `content`. What was stored must keep opening, so it may be checked less than a new file."""
        return cls.parse(msgspec.json.encode(content))

    @abstractmethod
    def content(self) -> Json:
        """The whole document as a JSON object, which names no file outside the package."""

    @classmethod
    def of(cls, setting: str, value: object) -> Self:
        """From a shipped name, the content, or a `Path`. A text never names a file, since it may come from anywhere."""
        if isinstance(value, cls):
            return value
        if isinstance(value, dict):
            return cls.from_content(value)
        if isinstance(value, Path):
            data = read_bytes(value, cls.max_bytes)
            try:
                return cls.parse(data, value.parent)
            except Refused as error:
                raise Refused(f"{value}: {error}") from None
        # A name of digits alone arrives as a number from TOML and JSON.
        if isinstance(value, str | int) and str(value) in cls.shipped_names():
            return cls.shipped(str(value))
        raise BadSetting(f"{setting} must be {one_of(cls.shipped_names())}, or a file's content, not {quoted(value)}")

    @classmethod
    def named_by_user(cls, setting: str, text: str, folder: Path = Path()) -> Self:
        """From a shipped name or a file's path, which the user of this machine gave."""
        if (name := text.strip().lower()) in cls.shipped_names():
            return cls.shipped(name)
        # Path's own methods raise for an overlong name or an unknown user.
        if not os.path.isfile(path := folder / os.path.expanduser(text)):  # noqa: PTH111, PTH113
            raise BadSetting(
                f"there is no file {quoted(str(path), 200)}; {unknown(setting, text, cls.shipped_names())}"
            )
        return cls.of(setting, path)

    def as_value(self) -> Json:
        return self.name or self.content()

    def digest(self) -> str:
        return blake2b(msgspec.json.encode(self.content()), digest_size=6).hexdigest()

    def __str__(self) -> str:
        """Tells apart two documents of one title."""
        return self.name or f"{self.title.en} ({self.digest()})"
