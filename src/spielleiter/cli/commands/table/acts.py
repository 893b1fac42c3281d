"""Commands for the game master's acts on a table."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from spielleiter.cli.commands.table.common import Assignments, TableName, print_consequences, with_mode
from spielleiter.cli.output import print_table
from spielleiter.cli.setting_flags import assigned, with_setting_flags
from spielleiter.core.errors import BadSetting
from spielleiter.core.settings import Settings, from_values, settings_of
from spielleiter.core.support.times import Clock
from spielleiter.table.admin.forms import TABLE_ACTS, Replace, Resolve
from spielleiter.table.model.settings import TableSettings, describe_settings

PANEL = "The game master's acts"


def _command(form: type[Settings]) -> Callable[..., None]:
    def act(clock: Clock, mode: Any, values: dict[str, Any], name: TableName) -> None:
        from spielleiter.table.admin.table_acts import perform
        from spielleiter.table.model.store import open_store
        from spielleiter.table.model.table import table_named
        from spielleiter.table.schedule.bot_orders import let_bots_order

        with open_store() as store:
            if form is Resolve:
                let_bots_order(store, table_named(store, name, clock()).row.id, clock)
            print_consequences(store, perform(store, name, from_values(form, values), clock, mode=mode), mode)

    act.__doc__ = form.__doc__
    return with_mode(with_setting_flags(form, arguments=True)(act))


@with_mode
def replace(
    clock: Clock,
    mode: Any,
    name: TableName,
    seat: Annotated[str, typer.Argument(metavar="SEAT", help="Seat")],
    player: Annotated[str | None, typer.Argument(metavar="[PLAYER]", help="The new player's name")] = None,
    email: Annotated[str | None, typer.Argument(metavar="[EMAIL]", help="Several with commas between")] = None,
    bot: Annotated[str | None, typer.Option("--bot", metavar="BOT", help="Seat this bot instead of a person.")] = None,
) -> None:
    """Give a seat to another player, or to a bot.

    Example: `spielleiter table replace ST1111 Italy Nora nora@example.org`, or `... Italy --bot diplomat`
    """
    from spielleiter.table.admin.consequences import on_table
    from spielleiter.table.admin.seating import give_to_bot
    from spielleiter.table.admin.table_acts import perform
    from spielleiter.table.bots.choosing import any_bot
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store:
        if bot is not None and player is None:
            table = table_named(store, name, clock())
            chosen = any_bot(table.game, bot)
            found = on_table(table, lambda loaded: give_to_bot(loaded, seat, chosen), mode)
        elif bot is None and player is not None and email is not None:
            found = perform(store, name, Replace(seat, player, email), clock, mode=mode)
        else:
            raise BadSetting("give either PLAYER and EMAIL, or --bot BOT")
        print_consequences(store, found, mode)


@with_mode
@with_setting_flags(TableSettings, "Settings of the table")
def set_settings(clock: Clock, mode: Any, values: dict[str, Any], name: TableName, rule: Assignments = None) -> None:
    """Show or change a table's settings and its game's rules, from the coming round on.

    Example: `spielleiter table set ST1111 --period-days 14 --rule beginners=false`
    """
    from spielleiter.table.admin.amendments import change_settings
    from spielleiter.table.admin.consequences import on_table
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store:
        table = table_named(store, name, clock())
        if values or rule:
            rules = assigned(table.game.profiles.declaration, rule)
            print_consequences(
                store, on_table(table, lambda loaded: change_settings(loaded, values, rules), mode), mode
            )
            return
    for kind, current in [("setting", table.settings), ("rule", table.position.rules)]:
        shown = {
            name: meaning
            for name, (meaning, _) in describe_settings(current).items()
            if name not in (*table.game.bot_settings, *table.game.unused_table_settings)
        }
        print_table(
            [kind, "value", "meaning"], [[name, str(getattr(current, name)), text.en] for name, text in shown.items()]
        )
        print()


@with_mode
def game_act(
    clock: Clock,
    mode: Any,
    name: TableName,
    act: Annotated[str | None, typer.Argument(help="Leave it out to list the game's acts.")] = None,
    assignments: Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...")] = None,
    email: Annotated[str | None, typer.Option(help="The address of a player whom the act adds.")] = None,
) -> None:
    """Do what only this game provides for, such as booking to an account or adding a player.

    Example: `spielleiter table act SPQR book player=Anna kujambel=200 "reason=Rule 17"`
    """
    from spielleiter.table.admin import amendments
    from spielleiter.table.admin.consequences import on_table
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store:
        table = table_named(store, name, clock())
        if act is None:
            acts = table.game.acts.items()
            print_table(
                ["act", "what", "fields"], [[key, a.title.en, " ".join(settings_of(a.form))] for key, a in acts]
            )
            return
        key = act if act in table.game.acts else act.replace("-", "_")
        declaration = amendments.game_act(table, key)
        form = from_values(declaration, assigned(declaration, assignments))
        print_consequences(
            store, on_table(table, lambda loaded: amendments.amend(loaded, key, form, email), mode), mode
        )


COMMANDS = {
    **{name: _command(act.form) for name, act in TABLE_ACTS.items() if name != "bot"},
    "replace": replace,
    "set": set_settings,
    "act": game_act,
}
