"""The pages of one table: status, acts, settings and exports."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from starlette.responses import Response

from spielleiter.core.postal import RulingNeeded
from spielleiter.core.replay import save_replay
from spielleiter.core.settings import as_values, from_values
from spielleiter.table.admin import amendments, forms, table_acts
from spielleiter.table.admin.export import as_replay
from spielleiter.table.admin.status import questions
from spielleiter.table.model.counting import counting_mails, held_mails, mails_of_round, verdict
from spielleiter.table.model.messages import notices
from spielleiter.table.model.settings import TableSettings
from spielleiter.table.model.table import Table, edit_table
from spielleiter.table.model.times import local_time
from spielleiter.table.outgoing.announcements import private_link
from spielleiter.table.outgoing.receipts import summarize_reading
from spielleiter.table.schedule import rounds
from spielleiter.web.tables import messages
from spielleiter.web.tables.context import download, not_found, whole_number
from spielleiter.web.tables.home import exported_files
from spielleiter.web.tables.master.admin_request import AdminRequest, admin_route, unknown_act
from spielleiter.web.tables.master.fields import Choices, Form, fields_of, values_of

RULE_PREFIX = "rule."
_GAME_ACT_PREFIX = "game."
_NEED_CONFIRMATION = frozenset({"resolve", "replace", "take-back", "draw", "concede"})


def seat_choices(table: Table) -> Choices:
    return [(seat, table.title(seat)) for seat in table.seat_names]


def _offered(table: Table) -> list[str]:
    """The acts that apply now. Rulings are left out, since each question has its own buttons."""
    row = table.row
    if row.finished:
        return ["link", "take-back"]
    fits = {
        "rule": False,
        "pause": row.paused is None,
        "resume": row.paused is not None,
        "take-back": row.round > 1,
        "excuse": any(seat.nmr_rounds for seat in table.seats.values()),
    }
    return [name for name in forms.TABLE_ACTS if fits.get(name, True)]


def _forms(table: Table) -> Iterator[Form]:
    seats = seat_choices(table)
    choices = {"seat": seats, "seats": [choice for choice in seats if choice[0] in table.surviving]}
    current = {"deadline": f"{local_time(table.row.deadline, table.settings.time_zone):%Y-%m-%dT%H:%M}"}
    for name in _offered(table):
        act = forms.TABLE_ACTS[name]
        fields = fields_of(act.form, current, choices=choices)
        yield Form(name, act.title, fields, messages.ACT_HELP.get(name), name in _NEED_CONFIRMATION)
    for name, act in () if table.row.finished else table.game.acts.items():
        yield Form(_GAME_ACT_PREFIX + name, act.title, fields_of(act.form), messages.GAME_ACT_HELP)
    yield Form("remove", messages.REMOVE_TABLE, (), messages.REMOVE_TABLE_HELP, needs_confirmation=True)


def _show(admin: AdminRequest) -> Response:
    with admin.store.transaction(writing=False):
        table = admin.table()
        asked, held, reason = questions(table), held_mails(table), table.row.waiting
        # The reason for waiting is only revised by the next tick.
        is_settled = (reason == "ruling" and not asked) or (reason == "held_mail" and not held)
        return admin.show(
            "table",
            list(_forms(table)),
            table=table,
            ending=rounds.ending_text(table, table.row.ending),
            waiting=notices.WAITING[reason] if reason and not is_settled else None,
            questions=asked,
            undecided=held + mails_of_round(table, "late"),
            counting=counting_mails(table),
            verdict=verdict,
            summarize_reading=summarize_reading,
            private_link=private_link,
        )


def _act(admin: AdminRequest) -> Response | None:
    name, store, game_act = admin.table().name, admin.store, admin.act.removeprefix(_GAME_ACT_PREFIX)
    if admin.act in forms.TABLE_ACTS:
        declaration = forms.TABLE_ACTS[admin.act].form
        form = from_values(declaration, values_of(declaration, admin.posted))
        table_acts.perform(store, name, form, admin.clock, whole_number(admin.posted["round"]))
    elif game_act != admin.act:
        with edit_table(store, name, admin.now) as table:
            declaration = amendments.game_act(table, game_act)
            amendments.amend(table, game_act, from_values(declaration, values_of(declaration, admin.posted)))
    elif admin.act == "preview":
        return _preview(admin, name)
    elif admin.act == "remove":
        amendments.remove_table(store, name, admin.now)
        return admin.redirect_after_act("")
    else:
        raise unknown_act()
    return None


def _preview(admin: AdminRequest, name: str) -> Response:
    """It is posted like an act, since it is logged."""
    try:
        with edit_table(admin.store, name, admin.now) as table:
            report = rounds.preview(table)
    except RulingNeeded as needed:
        raise table_acts.ruling_needed_error(needed) from None
    return admin.show("preview", list(_forms(table)), table=table, report=report)


def _show_settings(admin: AdminRequest) -> Response:
    table = admin.table()
    game, rules = table.game, as_values(table.position.rules)
    fields = [
        *fields_of(TableSettings, as_values(table.settings), group=messages.TABLE_SETTINGS),
        *fields_of(
            game.profiles.declaration, rules, without=game.bot_settings, prefix=RULE_PREFIX, group=messages.GAME_RULES
        ),
    ]
    form = Form("settings", messages.SAVE_SETTINGS, fields, messages.GAME_ACT_HELP)
    return admin.show("settings", [form], table=table)


def _change_settings(admin: AdminRequest) -> Response:
    with edit_table(admin.store, admin.table().name, admin.now) as table:
        game = table.game
        rules = values_of(game.profiles.declaration, admin.posted, without=game.bot_settings, prefix=RULE_PREFIX)
        amendments.change_settings(table, values_of(TableSettings, admin.posted), rules)
    return admin.redirect_after_act(f"tables/{table.name}")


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


_EXPORTS = {"pages.zip": _zipped_pages, "replay.json.gz": _replay, "position.json": _position}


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
