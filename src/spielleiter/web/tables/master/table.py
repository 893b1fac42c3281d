"""One table: how it stands, every act, its settings and its exports."""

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
from spielleiter.table.admin import acts, amendments, forms
from spielleiter.table.admin.export import as_replay
from spielleiter.table.admin.status import questions
from spielleiter.table.model.counting import counting_mails, held_mails, mails_of_round, verdict
from spielleiter.table.model.messages import notices
from spielleiter.table.model.settings import TableSettings
from spielleiter.table.model.table import Table, editing
from spielleiter.table.model.times import local
from spielleiter.table.outgoing.letters import private_link
from spielleiter.table.outgoing.receipts import understanding
from spielleiter.table.schedule import rounds
from spielleiter.web.tables import messages
from spielleiter.web.tables.home import exported_files
from spielleiter.web.tables.master.desk import Desk, desk_route, unknown_act
from spielleiter.web.tables.master.fields import Choices, Form, fields_of, values_of
from spielleiter.web.tables.visit import download, not_found, whole_number

RULE_PREFIX = "rule."
_GAME_ACT_PREFIX = "game."
_NEED_CONFIRMATION = frozenset({"resolve", "replace", "take-back", "draw", "concede"})


def seat_choices(table: Table) -> Choices:
    return [(seat, table.title(seat)) for seat in table.seat_names]


def _offered(table: Table) -> list[str]:
    """Rulings are not among them, since each question has buttons of its own."""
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
    current = {"deadline": f"{local(table.row.deadline, table.settings.time_zone):%Y-%m-%dT%H:%M}"}
    for name in _offered(table):
        act = forms.TABLE_ACTS[name]
        fields = fields_of(act.form, current, choices=choices)
        yield Form(name, act.title, fields, messages.ACT_HELP.get(name), name in _NEED_CONFIRMATION)
    for name, act in () if table.row.finished else table.game.acts.items():
        yield Form(_GAME_ACT_PREFIX + name, act.title, fields_of(act.form), messages.GAME_ACT_HELP)
    yield Form("remove", messages.REMOVE_TABLE, (), messages.REMOVE_TABLE_HELP, drastic=True)


def _show(desk: Desk) -> Response:
    with desk.store.transaction(writing=False):
        table = desk.table()
        asked, held, reason = questions(table), held_mails(table), table.row.waiting
        # The reason for waiting is only revised by the next tick.
        is_settled = (reason == "ruling" and not asked) or (reason == "held_mail" and not held)
        return desk.show(
            "table",
            list(_forms(table)),
            table=table,
            ending=rounds.ending_text(table, table.row.ending),
            waiting=notices.WAITING[reason] if reason and not is_settled else None,
            questions=asked,
            undecided=held + mails_of_round(table, "late"),
            counting=counting_mails(table),
            verdict=verdict,
            understanding=understanding,
            private_link=private_link,
        )


def _act(desk: Desk) -> Response | None:
    name, store, game_act = desk.table().name, desk.store, desk.act.removeprefix(_GAME_ACT_PREFIX)
    if desk.act in forms.TABLE_ACTS:
        declaration = forms.TABLE_ACTS[desk.act].form
        form = from_values(declaration, values_of(declaration, desk.posted))
        acts.carry_out(store, name, form, desk.clock, whole_number(desk.posted["round"]))
    elif game_act != desk.act:
        with editing(store, name, desk.now) as table:
            declaration = amendments.game_act(table, game_act)
            amendments.amend(table, game_act, from_values(declaration, values_of(declaration, desk.posted)))
    elif desk.act == "preview":
        return _preview(desk, name)
    elif desk.act == "remove":
        amendments.remove_table(store, name, desk.now)
        return desk.go("")
    else:
        raise unknown_act()
    return None


def _preview(desk: Desk, name: str) -> Response:
    """An act like the others, since it goes on record."""
    try:
        with editing(desk.store, name, desk.now) as table:
            report = rounds.preview(table)
    except RulingNeeded as needed:
        raise acts.ruling_first(needed) from None
    return desk.show("preview", list(_forms(table)), table=table, report=report)


def _show_settings(desk: Desk) -> Response:
    table = desk.table()
    game, rules = table.game, as_values(table.position.rules)
    fields = [
        *fields_of(TableSettings, as_values(table.settings), group=messages.TABLE_SETTINGS),
        *fields_of(
            game.profiles.declaration, rules, without=game.bot_settings, prefix=RULE_PREFIX, group=messages.GAME_RULES
        ),
    ]
    form = Form("settings", messages.SAVE_SETTINGS, fields, messages.GAME_ACT_HELP)
    return desk.show("settings", [form], table=table)


def _change_settings(desk: Desk) -> Response:
    with editing(desk.store, desk.table().name, desk.now) as table:
        game = table.game
        rules = values_of(game.profiles.declaration, desk.posted, without=game.bot_settings, prefix=RULE_PREFIX)
        amendments.change_settings(table, values_of(TableSettings, desk.posted), rules)
    return desk.go(f"tables/{table.name}")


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


def _export(desk: Desk) -> Response:
    export = _EXPORTS.get(desk.part("file")) or not_found()
    with desk.store.transaction(writing=False):
        table = desk.table()
        return download(export(table), f"{table.name}-{desk.part('file')}")


ROUTES = [
    desk_route("/tables/{name}", _show, _act),
    desk_route("/tables/{name}/settings", _show_settings, _change_settings),
    desk_route("/tables/{name}/{file}", _export),
]
