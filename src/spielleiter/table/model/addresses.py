"""Mail addresses as people type them, and as they are compared."""

import re

from spielleiter.core.errors import LocalizedError, quoted

MAX_ADDRESSES = 5
_ADDRESS = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9][a-z0-9.-]{0,200}")


def normal_address(text: str) -> str | None:
    """In lower case and with its domain in ASCII, or `None` if it is no address."""
    name, _, domain = text.strip().lower().removeprefix("mailto:").rpartition("@")
    try:
        address = f"{name}@{domain[:250].encode('idna').decode()}"
    except UnicodeError:
        return None
    return address if _ADDRESS.fullmatch(address) and "=?" not in address else None


def read_addresses(text: str) -> list[str]:
    """One or more addresses, each perhaps written as `Name <address>`."""
    found = []
    for part in re.split(r"[,;|\n]", re.sub(r'"[^"@]*"', "", text[:2000])):
        words = re.findall(r"<([^<>]*)>", part) or part.split()
        found += [normal_address(word) for word in words]
    addresses = list(dict.fromkeys(filter(None, found)))
    if not addresses or None in found:
        raise LocalizedError("{text} is not an e-mail address", "{text} ist keine E-Mail-Adresse", text=quoted(text))
    if len(addresses) > MAX_ADDRESSES:
        raise LocalizedError(
            "a seat can have at most {n} addresses", "ein Platz kann höchstens {n} Adressen haben", n=MAX_ADDRESSES
        )
    return addresses


def read_address(text: str) -> str:
    first, *others = read_addresses(text)
    if others:
        raise LocalizedError("{text} is more than one address", "{text} ist mehr als eine Adresse", text=quoted(text))
    return first
