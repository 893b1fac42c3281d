from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from spielleiter.cli.manual_options import LanguageChoice, Overwrite, finish_check, save_results
from spielleiter.cli.output import AsJson, note, print_json
from spielleiter.core.errors import BadSetting, printable, quoted

if TYPE_CHECKING:
    from spielleiter.diplomacy.reports.position_file import SavedPosition

PANEL = "Games by mail"

command = typer.Typer(
    help="Referee Diplomacy by hand, from files.\n\n"
    "Example: `spielleiter diplomacy report game/1901-1-Spring-position.txt mails`",
)

PositionFile = Annotated[Path, typer.Argument(help="A position file, or a state in JSON.")]
Profile = Annotated[str | None, typer.Option(help="house, datc or a .toml file. Default: the position's rules.")]
InLanguage = Annotated[LanguageChoice | None, typer.Option("--language", help="Default: that of the position.")]
StateBoard = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="The board of a position that names none. Default: standard.")
]
Out = Annotated[Path | None, typer.Option(help="The folder for the results. Default: that of the position.")]


def _read_position(
    position: Path, board: str | None, profile: str | None = None, language_option: LanguageChoice | None = None
) -> "SavedPosition":
    from spielleiter.diplomacy.model.board import Board
    from spielleiter.diplomacy.model.rules import PROFILES
    from spielleiter.diplomacy.reports.position_file import read_position

    saved = read_position(Board.named_by_user("board", board) if board else None, position)
    rules = PROFILES.load(profile, {"board": saved.state.board}) if profile else saved.rules
    return replace(saved, rules=rules, language=language_option.language if language_option else saved.language)


@command.command()
def start(
    out: Annotated[Path, typer.Option(help="The game's folder.")] = Path(),
    profile: Annotated[str, typer.Option(help="house, datc or a .toml file.")] = "house",
    board: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="A shipped board, such as france-austria, or a board file.")
    ] = None,
    beginners: Annotated[bool, typer.Option("--beginners", help="Make the beginners' exceptions.")] = False,
    language: Annotated[LanguageChoice, typer.Option(help="The language of the game's files.")] = LanguageChoice.en,
    overwrite: Overwrite = False,
) -> None:
    """Write the opening position and its map.

    Example: `spielleiter diplomacy start --out game --language de --beginners`
    """
    from spielleiter.diplomacy.by_hand import position_files
    from spielleiter.diplomacy.game import GAME
    from spielleiter.diplomacy.model.board import Board
    from spielleiter.diplomacy.model.rules import PROFILES
    from spielleiter.diplomacy.reports.position_file import SavedPosition

    changes: dict[str, object] = {"beginners": True} if beginners else {}
    rules = PROFILES.load(profile, changes | {"board": Board.named_by_user("board", board)} if board else changes)
    rules, state = GAME.open_table(rules, ())
    save_results(position_files(SavedPosition(state, rules, language=language.language)), out, overwrite)


@command.command()
def check(
    position: PositionFile,
    orders: Annotated[Path, typer.Argument(help="One power's orders, as text.")],
    power: Annotated[str | None, typer.Option(help="Default: the name of the file, or the text's heading.")] = None,
    profile: Profile = None,
    board: StateBoard = None,
    language: InLanguage = None,
    as_json: AsJson = False,
) -> None:
    """Say line by line what a power's orders mean. Exit status 1 if anything is wrong or missing.

    Example: `spielleiter diplomacy check game/1901-1-Spring-position.txt mails/Germany.txt`
    """
    from spielleiter.diplomacy.by_hand import referee

    saved = _read_position(position, board, profile, language)
    finish_check(referee(saved).check(orders, power), saved.language, as_json)


@command.command()
def report(
    position: PositionFile,
    orders: Annotated[Path, typer.Argument(help="A folder with one text for each power.")],
    out: Out = None,
    ruling: Annotated[
        list[str] | None, typer.Option(metavar="KEY=yes|no", help="Your answer about an unclear condition.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Print the report, and write nothing.")] = False,
    overwrite: Overwrite = False,
    profile: Profile = None,
    board: StateBoard = None,
    language: InLanguage = None,
) -> None:
    """Resolve a round, and write the report, the maps and the next position.

    Faulty and missing orders are listed on stderr, for your eyes only.

    Example: `spielleiter diplomacy report game/1901-1-Spring-position.txt mails`
    """
    from spielleiter.diplomacy import by_hand

    saved = _read_position(position, board, profile, language)
    played = by_hand.play(saved, by_hand.order_files(orders, position), ruling or [])
    written, files = by_hand.results(saved, played)
    if not preview:
        save_results(files, out or position.parent, overwrite)
    print(written.text, end="", flush=True)
    for remark in by_hand.remarks(saved, played):
        note(printable(remark))


@command.command()
def draw(position: PositionFile, out: Out = None, board: StateBoard = None, language: InLanguage = None) -> None:
    """Draw a position as SVG and PNG, for instance after you have edited it.

    Example: `spielleiter diplomacy draw game/1901-2-Autumn-position.txt`
    """
    from spielleiter.diplomacy.by_hand import map_files
    from spielleiter.diplomacy.game import GAME

    saved = _read_position(position, board, language_option=language)
    picture = GAME.picture(saved.rules, saved.state, saved.language)
    save_results(map_files(picture), out or position.parent, overwrite=True)


@command.command()
def legal(
    position: PositionFile,
    power: Annotated[str, typer.Argument(help="In German or English.")],
    profile: Profile = None,
    board: StateBoard = None,
    as_json: AsJson = False,
) -> None:
    """List a power's legal orders.

    Example: `spielleiter diplomacy legal game/1901-1-Spring-position.txt Germany`
    """
    from spielleiter.diplomacy.by_hand import referee
    from spielleiter.diplomacy.judge.legal_orders import every_order, options

    saved = _read_position(position, board, profile)
    listed = options(saved.rules, saved.state, referee(saved).seat(power))
    if as_json:
        print_json(listed)
    else:
        print("".join(f"{order}\n" for order in every_order(listed)), end="")


@command.command("import")
def import_(
    map_file: Annotated[Path, typer.Argument(metavar="MAP", help="The provinces and their borders.")],
    seed_file: Annotated[Path, typer.Argument(metavar="SEED", help="The units and centres at the start.")],
    out: Annotated[Path, typer.Option(help="The board file to write.")],
    title: Annotated[str | None, typer.Option(help="Default: from the files' names.")] = None,
    power: Annotated[list[str] | None, typer.Option(metavar="LETTER=NAME", help="A power's name.")] = None,
    centres_to_win: Annotated[int | None, typer.Option(help="Default: more than half.")] = None,
    build_anywhere: Annotated[bool, typer.Option("--build-anywhere", help="Builds in any owned centre.")] = False,
    convoying_coasts: Annotated[
        bool, typer.Option("--convoying-coasts", help="Fleets convoy on every coast marked w, not only on islands.")
    ] = False,
    overwrite: Overwrite = False,
) -> None:
    """Make a board file from the e-mail judge's map and seed files.

    Example: `spielleiter diplomacy import map.ancient_med seed.ancient_med --out ancient.json`
    """
    from spielleiter.diplomacy.drawing import with_map
    from spielleiter.diplomacy.importing.conversion import ImportOptions, import_board
    from spielleiter.diplomacy.model.board_file import write_board_file

    names = {}
    for given in power or ():
        letter, _, name = (part.strip() for part in given.partition("="))
        if not name:
            raise BadSetting(f"write --power as LETTER=NAME, not {quoted(given)}")
        names[letter.upper()] = name
    if out.suffix != ".json":
        raise BadSetting(f"the name of a board file must end in .json, unlike {out}")
    options = ImportOptions(
        title=title,
        powers=names,
        centres_to_win=centres_to_win,
        build_anywhere=build_anywhere,
        convoying_coasts=convoying_coasts,
    )
    board, notes = import_board(map_file, seed_file, options)
    save_results({out.name: write_board_file(with_map(board).file)}, out.parent, overwrite)
    counts = f"{len(board.powers)} powers, {len(board.provinces)} provinces, {len(board.centres)} centres"
    print(f"{board.title.en}: {counts}")
    for remark in notes:
        note(printable(remark))
