"""Conversion of JSON to typed records, with readable errors."""

from typing import Any, TypeVar

import msgspec

from spielleiter.core.errors import Refused, printable

__all__ = ["Json", "convert", "decode"]

# Plain data as JSON holds it: dicts, lists, strings, numbers, booleans and None.
Json = Any
T = TypeVar("T")


class FormatHeader(msgspec.Struct):
    """The two fields that identify a file's format, which are checked before the rest is decoded."""

    format: Json = None
    version: Json = None


def convert(data: Json, kind: type[T], what: str) -> T:
    """Convert plain data to `kind`. Raises `Refused` if it does not fit; `what` names the data in the message."""
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"{what}: {_error_text(error)}") from None


def decode(data: bytes | str, kind: type[T], what: str) -> T:
    """Parse JSON into `kind`. Raises `Refused` if it is invalid; `what` names the data in the message."""
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise Refused(f"{what}: {_error_text(error)}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(f"{what} is cut off or not JSON: {_error_text(error)}") from None
    except RecursionError:
        raise Refused(f"{what} is nested too deeply") from None


def _error_text(error: Exception) -> str:
    return printable(str(error)[:300])
