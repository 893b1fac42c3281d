"""Profiles: a game's named sets of rules, and user-defined ones in TOML files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Generic

from spielleiter.core.errors import BadSetting, Refused, UnknownName
from spielleiter.core.settings import R, changed, document_settings, with_files
from spielleiter.core.support.files import read_toml

__all__ = ["Profiles"]


class Profiles(Generic[R]):
    """A game's built-in profiles by lower-case name. `declaration` is the class of its rules."""

    def __init__(self, named: Mapping[str, R]) -> None:
        """The first profile is the default."""
        self.named = named
        self.default = next(iter(named))
        self.declaration: type[R] = type(named[self.default])

    def by_name(self, name: str | None = None, changes: Mapping[str, object] | None = None) -> R:
        """Return a built-in profile's rules with `changes` applied. Raises `BadSetting` for unknown names or values.

        It never opens a file, so it is safe for names from a request or a web page.
        """
        key = self.default if name is None else str(name).lower()
        if key not in self.named:
            raise UnknownName.of("profile", name, self.named)
        return changed(self.named[key], changes or {})

    def load(self, profile: str | Path | None = None, changes: Mapping[str, object] | None = None) -> R:
        """Like `by_name`, but also accepts a `.toml` file, whose key `base` names the profile that it modifies."""
        if profile is None or not str(profile).lower().endswith(".toml"):
            return self.by_name(None if profile is None else str(profile), changes)
        values = {key.replace("-", "_"): value for key, value in read_toml(Path(profile)).items()}
        if not values:
            raise Refused(f'{profile} sets nothing; a profile file holds lines such as: base = "{self.default}"')
        changes = changes or {}
        # A document among the changes counts at once, since it gives the range of the file's other values.
        documents = {name: changes[name] for name in document_settings(self.declaration).keys() & changes}
        own = {name: value for name, value in values.items() if name not in (*documents, "base")}
        try:
            rules = self.by_name(
                values.get("base"), with_files(self.declaration, own, Path(profile).parent) | documents
            )
        except BadSetting as error:
            raise Refused(f"{profile}: {error}") from None
        return changed(rules, changes)

    def label(self, profile: str | Path | None) -> str:
        """Return the profile's name as replays and result tables show it."""
        name = self.default if profile is None else Path(profile).name
        return name.lower() if name.lower() in self.named else name
