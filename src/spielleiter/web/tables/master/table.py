"""The pages of one table: status, acts, settings and exports."""

import io
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from starlette.responses import Response

from spielleiter.core.postal import AnyPostal
from spielleiter.core.replay import save_replay
from spielleiter.core.settings import as_values, from_values, settings_of
from spielleiter.core.support.times import local_time
from spielleiter.core.text import Text
from spielleiter.table.admin import amendments, forms, table_acts
from spielleiter.table.admin.consequences import on_table
from spielleiter.table.admin.export import as_replay, as_saved_game
from spielleiter.table.model import message_queries
from spielleiter.table.model.counting import counting_mails, verdict
from spielleiter.table.model.messages import labels
from spielleiter.table.model.settings import TableSettings
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.delivery import private_link
from spielleiter.table.outgoing.receipts import summarize_reading
from spielleiter.table.schedule import rounds
from spielleiter.table.schedule.tasks import questions, tasks_of, wait_reason
from spielleiter.web.requests import download, whole_number
from spielleiter.web.tables import messages
from spielleiter.web.tables.context import not_found
from spielleiter.web.tables.home import exported_files
from spielleiter.web.tables.master.admin_request import AdminRequest, admin_route, unknown_act
from spielleiter.web.tables.master.fields import Choices, Form, FormField, fields_of, remembering, values_of

RULE_PREFIX = "rule."
_GAME_ACT_PREFIX = "game."


def seat_choices(table: Table) -> Choices:
    return [(seat, table.title(seat)) for seat in table.seat_names]


def bot_choices(game: AnyPostal) -> Choices:
    return [(name, Text.same(name)) for name in game.bots]


def _offered(table: Table) -> list[str]:
    """The acts that apply now. Rulings and answers to requests are left out, since each task has its own buttons."""
    row = table.row
    if row.finished:
        return ["link", "take-back"]
    fits = {
        "rule": False,
        "grant": False,
        "decline": False,
        "pause": row.paused is None,
        "resume": row.paused is not None,
        "take-back": row.round > 1,
        "excuse": any(seat.nmr_rounds for seat in table.seats.values()),
    }
    return [name for name in forms.TABLE_ACTS if fits.get(name, True)]


def _forms(table: Table) -> Iterator[Form]:
    seats = seat_choices(table)
    choices = {"seat": seats, "seats": [choice for choice in seats if choice[0] in table.surviving]}
    choices["bot"] = bot_choices(table.game)
    current = {"deadline": f"{local_time(table.row.deadline, table.settings.time_zone):%Y-%m-%dT%H:%M}"}
    for name in _offered(table):
        act = forms.TABLE_ACTS[name]
        fields = fields_of(act.form, current, choices=choices)
        yield Form(name, act.title, fields, messages.ACT_HELP.get(name), previewed=True)
    for name, act in () if table.row.finished else table.game.acts.items():
        fields = fields_of(act.form, choices={} if name == table.game.joining_act else {"player": seats})
        if name == table.game.joining_act:
            fields.insert(1, FormField("email", settings_of(forms.SetAddress)["email"].help, required=True))
        yield Form(_GAME_ACT_PREFIX + name, act.title, fields, messages.GAME_ACT_HELP, previewed=True)
    yield Form("remove", messages.REMOVE_TABLE, (), messages.REMOVE_TABLE_HELP, previewed=True)


def _show(admin: AdminRequest) -> Response:
    with admin.store.transaction(writing=False):
        table = admin.table()
        return admin.show(
            "table",
            list(_forms(table)),
            table=table,
            ending=rounds.ending_text(table, table.row.ending),
            tasks=tasks_of(table),
            # A ruling that was asked for only by resolving early is no task.
            early_questions=rounds.open_questions(table)
            if isinstance(admin.refusal, table_acts.RulingFirst) and not questions(table)
            else (),
            answered=rounds.answered_questions(table),
            rulings=rounds.rulings(table),
            is_settled=table.row.waiting and not wait_reason(table),
            counting=counting_mails(table),
            verdict=verdict,
            summarize_reading=summarize_reading,
            private_link=private_link,
            private_messages=message_queries.of_table(admin.store, table.row.id),
        )


def _act(admin: AdminRequest) -> Response:
    table, store, posted = admin.table(), admin.store, admin.posted
    here, game_act = f"tables/{table.name}", admin.act.removeprefix(_GAME_ACT_PREFIX)
    if act := forms.TABLE_ACTS.get(admin.act):
        form, seen = from_values(act.form, values_of(act.form, posted)), whole_number(posted["round"])
        return admin.perform(
            act.title, lambda mode: table_acts.perform(store, table.name, form, admin.clock, seen, mode), here
        )
    if game_act != admin.act:
        declaration = amendments.game_act(table, game_act)
        form = from_values(declaration, values_of(declaration, posted))
        amend = partial(amendments.amend, act=game_act, form=form, email=posted["email"].strip() or None)
        return admin.perform(table.game.acts[game_act].title, partial(on_table, table, amend), here)
    if admin.act == "preview":
        form, found = table_acts.preview(table)
        sent = {"act": "resolve", "round": table.row.round, **as_values(form)}
        return admin.ask_to_confirm(labels.RESOLVE, found, {name: [str(value)] for name, value in sent.items()}, here)
    if admin.act == "remove":
        remove = partial(amendments.remove_table, store, table.name, admin.now)
        return admin.perform(messages.REMOVE_TABLE, lambda mode: remove(mode)[0], here, done="")
    raise unknown_act()


def _show_settings(admin: AdminRequest) -> Response:
    table = admin.table()
    game, rules = table.game, as_values(table.position.rules)
    fields = [
        *fields_of(
            TableSettings,
            as_values(table.settings),
            without=game.unused_table_settings,
            choices={"stand_in": bot_choices(game)},
            group=messages.TABLE_SETTINGS,
        ),
        *fields_of(
            game.profiles.declaration, rules, without=game.bot_settings, prefix=RULE_PREFIX, group=messages.GAME_RULES
        ),
    ]
    form = Form("settings", messages.SAVE_SETTINGS, remembering(fields), messages.GAME_ACT_HELP, previewed=True)
    return admin.show("settings", [form], table=table)


def _change_settings(admin: AdminRequest) -> Response:
    table = admin.table()
    rules = values_of(
        table.game.profiles.declaration, admin.posted, without=table.game.bot_settings, prefix=RULE_PREFIX
    )
    change = partial(amendments.change_settings, settings=values_of(TableSettings, admin.posted), rules=rules)
    return admin.perform(messages.SAVE_SETTINGS, partial(on_table, table, change), f"tables/{table.name}")


def _zipped_pages(table: Table) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in exported_files(table):
            archive.writestr(name, content)
    return packed.getvalue()


def _replay(table: Table) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "replay.json.gz"
        save_replay(as_replay(table), path)
        return path.read_bytes()


def _position(table: Table) -> bytes:
    return msgspec.json.format(msgspec.json.encode(table.game.write_state(table.position.state)))


def _saved_game(table: Table) -> bytes:
    return as_saved_game(table) if table.game.exported_format else not_found()


_EXPORTS = {
    "pages.zip": _zipped_pages,
    "replay.json.gz": _replay,
    "position.json": _position,
    "saved-game.json": _saved_game,
}


def _export(admin: AdminRequest) -> Response:
    export = _EXPORTS.get(admin.path_param("file")) or not_found()
    with admin.store.transaction(writing=False):
        table = admin.table()
        return download(export(table), f"{table.name}-{admin.path_param('file')}")


ROUTES = [
    admin_route("/tables/{name}", _show, _act),
    admin_route("/tables/{name}/settings", _show_settings, _change_settings),
    admin_route("/tables/{name}/{file}", _export),
]
