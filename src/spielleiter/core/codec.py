"""JSON to typed records, with errors that users can read."""

from typing import Any, TypeVar

import msgspec

from spielleiter.core.errors import Refused, printable

__all__ = ["Json", "convert", "decode"]

# Plain data as JSON holds it: dicts, lists, strings, numbers, booleans and None.
Json = Any
T = TypeVar("T")


def convert(data: Json, kind: type[T], what: str) -> T:
    """Check plain data against a type. `what` names the data in the error."""
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"{what}: {_short(error)}") from None


def decode(data: bytes | str, kind: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise Refused(f"{what}: {_short(error)}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(f"{what} is cut off or not JSON: {_short(error)}") from None
    except RecursionError:
        raise Refused(f"{what} is nested too deeply") from None


def _short(error: Exception) -> str:
    return printable(str(error)[:300])
