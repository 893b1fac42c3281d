"""The page for opening a table."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs
from starlette.responses import Response

from spielleiter.core.errors import LocalizedError, Refused, quoted
from spielleiter.core.game import MAX_SEED
from spielleiter.core.postal import AnyPostal
from spielleiter.core.settings import as_values, changed, document_settings, settings_of
from spielleiter.core.support.files import MEBIBYTE, decode_text
from spielleiter.core.support.times import parse_time
from spielleiter.core.text import Language, Text
from spielleiter.table.admin.opening import TableSpec, default_settings, open_table
from spielleiter.table.bots.choosing import built_in_bot
from spielleiter.table.model.account import account_of
from spielleiter.table.model.settings import TableSettings
from spielleiter.table.model.table import postal_games
from spielleiter.web.requests import whole_number
from spielleiter.web.tables import messages
from spielleiter.web.tables.context import not_found
from spielleiter.web.tables.master.admin_request import AdminRequest, admin_route
from spielleiter.web.tables.master.fields import Form, FormField, fields_of, is_on, values_of
from spielleiter.web.tables.master.table import RULE_PREFIX, bot_choices

_MAIN_FIELDS = ("language", "period_days", "time_zone")


def _chosen(admin: AdminRequest) -> tuple[AnyPostal, str]:
    """Only a profile's name is taken, never a file's."""
    game = postal_games().get(admin.path_param("game")) or not_found()
    profile = admin.query_param("profile") or game.profiles.default
    return game, profile if profile in game.profiles.named else not_found()


def _hidden_rules(game: AnyPostal) -> list[str]:
    return [*game.bot_settings, "beginners"]


def _choose(admin: AdminRequest) -> Response:
    return admin.show("games", games=postal_games().values())


def _show(admin: AdminRequest) -> Response:
    game, profile = _chosen(admin)
    rules = game.profiles.by_name(profile)
    by_document = _set_by_documents(rules)
    offered = game.offered_rules.get(profile, {})
    rule_fields = fields_of(
        type(rules), as_values(rules) | dict(offered), without=_hidden_rules(game), prefix=RULE_PREFIX
    )
    usual, bots = as_values(default_settings(game)) | {"language": admin.language}, bot_choices(game)
    settings = fields_of(TableSettings, usual, without=game.unused_table_settings, choices={"stand_in": bots})
    fields = [
        FormField("name", messages.TABLE_NAME, required=True, example="ST1111"),
        *_document_choices(game, rules),
        FormField("players", messages.PLAYERS, "text", example=_example(game, admin.language)),
        FormField("players_file", messages.PLAYERS_FILE, "file"),
        *([FormField("bots", messages.OPEN_SEATS_BOT, "choice", choices=bots)] if game.fixed_seats else []),
        FormField("deadline", messages.FIRST_DEADLINE, "time", required=True),
        *(field for field in settings if field.name in _MAIN_FIELDS),
        *(field for field in rule_fields if field.name.removeprefix(RULE_PREFIX) in offered),
        FormField("beginners", messages.BEGINNERS, "switch"),
        *(
            structs.replace(field, group=messages.TABLE_SETTINGS)
            for field in settings
            if field.name not in _MAIN_FIELDS
        ),
        FormField("seed", messages.SEED, "number", low=0, high=MAX_SEED, group=messages.TABLE_SETTINGS),
        *(
            structs.replace(field, value="", required=False, label=messages.ELSE_BY_DOCUMENT.format(label=field.label))
            if field.name.removeprefix(RULE_PREFIX) in by_document
            else field
            for field in (structs.replace(each, group=messages.GAME_RULES) for each in rule_fields)
            if field.name.removeprefix(RULE_PREFIX) not in offered
        ),
        *_document_uploads(game),
        FormField("state", messages.POSITION, "text", group=messages.OTHER_POSITION),
        FormField("state_file", messages.POSITION_FILE, "file", group=messages.OTHER_POSITION),
    ]
    form = Form("open", messages.OPEN_TABLE, fields)
    return admin.show(
        "opening",
        [form],
        game=game,
        profile=profile,
        has_documents=bool(document_settings(type(rules))),
        example=_example(game, admin.language),
        account=account_of(admin.store),
    )


def _set_by_documents(rules: Any) -> set[str]:
    """The rules whose defaults depend on a document, such as a board."""
    return {rule for name in document_settings(type(rules)) for rule in getattr(rules, name).defaults}


def _document_choices(game: AnyPostal, rules: Any) -> Iterator[FormField]:
    for name, kind in document_settings(type(rules)).items():
        choices = []
        for document in map(kind.shipped, kind.shipped_names()):
            seats = game.for_rules(changed(rules, {name: document})).fixed_seats
            label = messages.WITH_PLAYERS.format(title=document.title, n=len(seats)) if seats else document.title
            choices.append((document.name, label))
        label, usual = settings_of(type(rules))[name].help, getattr(rules, name).name
        yield FormField(RULE_PREFIX + name, label, "choice", usual, required=True, choices=choices)


def _document_uploads(game: AnyPostal) -> Iterator[FormField]:
    for name in document_settings(game.profiles.declaration):
        group = messages.OWN_DOCUMENT.format(label=settings_of(game.profiles.declaration)[name].help)
        yield FormField(f"{name}_file", messages.DOCUMENT_FILE, "file", group=group)
        yield FormField(name, messages.DOCUMENT_TEXT, "text", group=group)


def _posted_rules(admin: AdminRequest, game: AnyPostal) -> dict[str, object]:
    """An upload counts instead of the choice. It is parsed without a folder, so it can name no file."""
    declaration, posted, uploads = game.profiles.declaration, admin.posted, {}
    for name, kind in document_settings(declaration).items():
        if content := _file_or_text(admin, name, kind.max_bytes):
            try:
                uploads[name] = kind.parse(content)
            except Refused as error:
                why = error.text if isinstance(error, LocalizedError) else Text.same(str(error))
                label = settings_of(declaration)[name].help
                raise LocalizedError.of(messages.DOCUMENT_REFUSED, label=label, why=why) from None
    empty = [name for name in _set_by_documents(game.profiles.by_name()) if not posted[RULE_PREFIX + name].strip()]
    return values_of(declaration, posted, without=[*_hidden_rules(game), *empty], prefix=RULE_PREFIX) | uploads


def _without_unfit_offers(game: AnyPostal, profile: str, rules: dict[str, object]) -> dict[str, object]:
    """An offered value that was left as it stood gives way to a board that refuses it: 1920, to one set in 1960."""
    offered = game.offered_rules.get(profile, {})
    try:
        game.profiles.load(profile, rules)
    except Refused:
        return {name: value for name, value in rules.items() if name not in offered or str(value) != str(offered[name])}
    return rules


def _example(game: AnyPostal, language: Language) -> str:
    header = [
        messages.EXAMPLE_HEADER[language],
        *(game.words.get(column, Text.same(column))[language] for column in game.player_columns),
    ]
    rows = [["Anna; anna@example.org"], ["Bodo; bodo@example.org"]]
    if game.fixed_seats:
        header.insert(1, messages.EXAMPLE_WISHES[language])
        for row, seats in zip(rows, [game.fixed_seats[:3], game.fixed_seats[:-3:-1]], strict=True):
            row.append(", ".join(game.seat_title(seat)[language] for seat in seats))
    rows = [[*row, *["…"] * len(game.player_columns)] for row in rows]
    return "\n".join("; ".join(row) for row in [header, *rows])


def _file_or_text(admin: AdminRequest, name: str, limit: int = MEBIBYTE) -> bytes:
    """A browser forgets a chosen file, so its text goes into the field in case the form is refused."""
    if not (files := admin.posted.files.get(f"{name}_file")):
        return admin.posted[name].strip("\r\n ").encode()
    if len(files[0]) <= limit and (text := decode_text(files[0])) and "\0" not in text:
        admin.posted.values[name] = [text]
    return files[0]


def _open(admin: AdminRequest) -> Response:
    (game, profile), posted = _chosen(admin), admin.posted
    players, state = _file_or_text(admin, "players"), _file_or_text(admin, "state")
    rules = _without_unfit_offers(game, profile, _posted_rules(admin, game))
    settings, seed = values_of(TableSettings, posted), posted["seed"].strip()
    if parse_time(posted["deadline"], changed(TableSettings(), settings).time_zone) <= admin.now:
        raise LocalizedError.of(messages.DEADLINE_IN_THE_PAST)
    if seed.strip("0") and not 0 < whole_number(seed) <= MAX_SEED:
        raise LocalizedError.of(messages.BAD_SEED, seed=quoted(seed))
    if len(state) > MEBIBYTE:
        raise LocalizedError.of(messages.POSITION_TOO_LARGE)
    plan = TableSpec(
        name=posted["name"],
        game=game,
        players=players,
        deadline=posted["deadline"],
        profile=profile,
        rules=rules,
        settings=settings,
        beginners=is_on(posted, "beginners"),
        state=state or None,
        seed=whole_number(seed) if seed else None,
        bot=built_in_bot(game, posted["bots"]) if posted["bots"] else None,
    )
    return admin.redirect_after_act(f"tables/{open_table(admin.store, plan, admin.now).name}")


ROUTES = [admin_route("/new", _choose), admin_route("/new/{game}", _show, _open)]
