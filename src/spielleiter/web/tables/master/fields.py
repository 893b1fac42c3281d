"""Building HTML forms from `Settings` classes, and parsing the posted values."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs

from spielleiter.core.errors import BadSetting, LocalizedError, quoted
from spielleiter.core.settings import Setting, Settings, settings_of
from spielleiter.core.text import Text
from spielleiter.table.model.settings import value_text
from spielleiter.web.tables import messages
from spielleiter.web.tables.context import PostedForm

Widget = Literal["line", "text", "number", "switch", "choice", "several", "time", "password", "file", "files"]
Choices = Sequence[tuple[str, Text]]
_WIDGETS: dict[str, Widget] = {"text": "text", "deadline": "time", "arrived": "time", "seats": "several"}
_YES = "yes"
_SHOWN = "shown."


class FormField(Struct, frozen=True):
    name: str
    label: Text
    widget: Widget = "line"
    value: str = ""
    required: bool = False
    choices: Choices = ()
    low: float | None = None
    high: float | None = None
    whole: bool = True
    # Fields of one group are folded away under this heading.
    group: Text | None = None
    example: str = ""
    # The stored value that the page showed. It is sent back, so that an old page changes only what was changed on it.
    shown: str | None = None


class Form(Struct, frozen=True):
    act: str
    title: Text
    fields: Sequence[FormField] = ()
    explanation: Text | None = None
    # Whether it must be confirmed by a tick in a box.
    needs_confirmation: bool = False
    refused: bool = False
    # Whether sending it shows the act's consequences first.
    previewed: bool = False


def fields_of(
    declaration: type[Settings],
    current: Mapping[str, object] | None = None,
    *,
    without: Collection[str] = (),
    choices: Mapping[str, Choices] | None = None,
    prefix: str = "",
    group: Text | None = None,
) -> list[FormField]:
    """`choices` are for text fields whose valid values depend on the table."""
    defaults = {field.name: field.default for field in structs.fields(declaration)}
    fields = []
    for name, declared in settings_of(declaration).items():
        if name in without or declared.document:
            continue
        offered = (choices or {}).get(name) or [(word, value_text(declared, word)) for word in declared.choices]
        field = FormField(
            prefix + name,
            declared.help,
            _widget(declared, bool(offered)),
            _written((current or {}).get(name, defaults[name])),
            required=defaults[name] is msgspec.NODEFAULT or not (declared.optional or defaults[name] == ""),
            choices=offered,
            low=declared.low,
            high=declared.high,
            whole=declared.kind is int,
            group=group,
        )
        fields.append(field)
    return fields


def remembering(fields: Iterable[FormField]) -> list[FormField]:
    return [structs.replace(field, shown=field.value) for field in fields]


def _widget(declared: Setting, has_choices: bool) -> Widget:
    if declared.kind is not str:
        return "switch" if declared.kind is bool else "number"
    return _WIDGETS.get(declared.name, "choice" if has_choices else "line")


def _written(value: object) -> str:
    if isinstance(value, bool):
        return _YES if value else "no"
    return "" if value is None or value is msgspec.NODEFAULT else str(value)


def _sent(posted: PostedForm, name: str) -> str:
    return ", ".join(posted.values[name]) if _WIDGETS.get(name) == "several" else posted[name]


def refilled(form: Form, posted: PostedForm) -> Form:
    """Passwords are never sent back."""
    fields = [
        structs.replace(field, value=_sent(posted, field.name), shown=posted.get(_SHOWN + field.name))
        if field.name in posted and field.widget != "password"
        else field
        for field in form.fields
    ]
    return structs.replace(form, fields=fields, refused=True)


def is_on(posted: PostedForm, name: str) -> bool:
    return posted[name] == _YES


def values_of(
    declaration: type[Settings], posted: PostedForm, *, without: Collection[str] = (), prefix: str = ""
) -> dict[str, Any]:
    """The fields that were sent and changed. Refusals name a field as the form does, in both languages."""
    required = {field.name for field in structs.fields(declaration) if field.required}
    values = {}
    for name, declared in settings_of(declaration).items():
        if name in required and not posted[prefix + name].strip():
            raise LocalizedError.of(messages.FIELD_MISSING, field=declared.help)
        if (
            prefix + name in posted
            and name not in without
            and posted[prefix + name] != posted.get(_SHOWN + prefix + name)
        ):
            values[name] = _parsed(declared, _sent(posted, prefix + name))
    return values


def _parsed(declared: Setting, text: str) -> Any:
    try:
        return declared.parsed(text)
    except BadSetting:
        limits = "" if declared.low is None or declared.high is None else f" ({declared.low} … {declared.high})"
        raise LocalizedError.of(
            messages.BAD_FIELD_VALUE, value=quoted(text), field=declared.help, limits=limits
        ) from None
