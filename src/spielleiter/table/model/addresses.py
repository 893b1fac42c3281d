"""Parsing and normalising e-mail addresses."""

import re

from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.table.model.messages import refusals

MAX_ADDRESSES = 5
_ADDRESS = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9][a-z0-9.-]{0,200}")


def ascii_domain(domain: str) -> str:
    """Raises `UnicodeError` for a name that is no domain. Python's own codec would turn ß into ss, another domain."""
    if domain.isascii():
        return domain
    import idna

    return idna.encode(domain, uts46=True).decode()


def normal_address(text: str) -> str | None:
    """In lower case and with its domain in ASCII, or `None` if it is no address."""
    name, _, domain = text.strip().lower().removeprefix("mailto:").rpartition("@")
    try:
        address = f"{name}@{ascii_domain(domain[:250])}"
    except UnicodeError:
        return None
    return address if _ADDRESS.fullmatch(address) and "=?" not in address and ".." not in domain else None


def read_addresses(text: str) -> list[str]:
    """One or more addresses, each perhaps written as `Name <address>`."""
    found = []
    for part in re.split(r"[,;|\n]", re.sub(r'"[^"@]*"', "", text[:2000])):
        words = re.findall(r"<([^<>]*)>", part) or part.split()
        found += [normal_address(word) for word in words]
    addresses = list(dict.fromkeys(filter(None, found)))
    if not addresses or None in found:
        raise LocalizedError.of(refusals.BAD_ADDRESS, text=quoted(text))
    if len(addresses) > MAX_ADDRESSES:
        raise LocalizedError.of(refusals.TOO_MANY_ADDRESSES, n=MAX_ADDRESSES)
    return addresses


def read_address(text: str) -> str:
    first, *others = read_addresses(text)
    if others:
        raise LocalizedError.of(refusals.SEVERAL_ADDRESSES, text=quoted(text))
    return first
