"""Commands for the entrants and their links."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from spielleiter.cli.commands.contest.common import FileLanguage, Folder, link_of, opened, print_result
from spielleiter.cli.output import AsJson, note, print_json, print_table
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.support.files import read_bytes, write_atomically
from spielleiter.core.support.times import Clock

EntrantName = Annotated[str, typer.Argument(metavar="ENTRANT", help="A name, an e-mail address or a student number.")]


def invite(
    clock: Clock,
    file: Annotated[Path | None, typer.Argument(help="A CSV file with a column of names.")] = None,
    names: Annotated[list[str] | None, typer.Option("--name", help="Invite this person; may be repeated.")] = None,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Give each new person of a list a private link. Those who have one keep it. No mail is sent.

    Example: `spielleiter contest invite class.csv`
    """
    from spielleiter.core.support.name_list import MAX_FILE_BYTES
    from spielleiter.league.contest import roster

    people = roster.read_entrants(read_bytes(file, MAX_FILE_BYTES)) if file else []
    if not (people := people + roster.named_people(names or [])):
        raise BadSetting("give a FILE or a --name")
    with opened(folder) as contest:
        done = roster.invite(contest, people)
    print_result(done.text(), as_json, added=[one.name for one in done.added], known=[one.name for one in done.known])


def links(
    clock: Clock,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write them for a mail merge instead.")] = None,
    language: FileLanguage = "en",
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Show the private links: the entrants', the organiser's, and the one for spectators.

    Example: `spielleiter contest links --csv links.csv`
    """
    from spielleiter.league.contest.export import links_csv
    from spielleiter.web.guard import LOOPBACK_NAMES

    with opened(folder) as contest:
        own = {"organiser": link_of(contest, contest.organiser_token)}
        own["spectators"] = link_of(contest, contest.spectator_token)
        rows = [(one.id, one.name, link_of(contest, one.token) or None) for one in contest.entrants()]
        if csv:
            write_atomically(csv, links_csv(contest, own["organiser"].rpartition("/c/")[0], language), 0o600)
    if as_json:
        print_json({**own, "entrants": [{"id": number, "name": name, "link": link} for number, name, link in rows]})
    elif csv:
        print(f"Wrote {csv}")
    else:
        print_table(["#", "entrant", "link"], [[number, name, link or "revoked"] for number, name, link in rows])
        print(f"\nSpectators: {own['spectators']}\nOrganiser (keep it secret): {own['organiser']}")
    if urlsplit(own["organiser"]).hostname in LOOPBACK_NAMES:
        note(
            "These links work on this machine only. For others, set the address: `contest set --url http://HOST:PORT`."
        )


def revoke(
    clock: Clock,
    name: EntrantName,
    renew: Annotated[bool, typer.Option("--renew", help="Give a new link in its place.")] = False,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Make an entrant's link stop working. Their bot plays on.

    Example: `spielleiter contest revoke "Anna Meier" --renew`
    """
    from spielleiter.league.contest import acts

    with opened(folder) as contest:
        entrant = acts.entrant_named(contest, name)
        said = acts.change_link(contest, entrant, renew=renew)
        link = link_of(contest, contest.entrant(entrant.id).token)
    print_result(said, as_json, link=link or None)
    if link and not as_json:
        print(link)


def exclude(
    clock: Clock,
    name: EntrantName,
    undo: Annotated[bool, typer.Option("--undo", help="Let them take part again.")] = False,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Take an entrant out of the ladder and the final. Their versions are kept.

    Example: `spielleiter contest exclude "Anna Meier"`
    """
    from spielleiter.league.contest import acts

    with opened(folder) as contest:
        print_result(acts.set_excluded(contest, acts.entrant_named(contest, name), not undo), as_json)


def rename(
    clock: Clock,
    name: EntrantName,
    new_name: Annotated[str, typer.Argument(metavar="NAME")],
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Change an entrant's name. Their link, versions and rating stay.

    Example: `spielleiter contest rename "Anna Meier" "Anna Mayer"`
    """
    from spielleiter.league.contest import acts, roster

    with opened(folder) as contest:
        print_result(roster.rename(contest, acts.entrant_named(contest, name), new_name), as_json)


def merge(
    clock: Clock,
    wrong: Annotated[str, typer.Argument(help="The entrant whose name goes.")],
    right: Annotated[str, typer.Argument(help="The entrant whose name stays.")],
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Make one entrant of a person who was invited twice. The link stays that has uploads, or else the older.

    Example: `spielleiter contest merge "Anna Meier" "Anna Mayer"`
    """
    from spielleiter.league.contest import acts, roster

    with opened(folder) as contest:
        both = acts.entrant_named(contest, wrong), acts.entrant_named(contest, right)
        print_result(roster.merge(contest, *both), as_json)


def remove(
    clock: Clock,
    name: EntrantName,
    with_uploads: Annotated[bool, typer.Option("--with-uploads", help="Even if they have handed in a bot.")] = False,
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Remove somebody who was invited by mistake, also from the grades. Unlike `exclude`, it cannot be undone.

    Example: `spielleiter contest remove "Test Entrant" --with-uploads`
    """
    from spielleiter.league.contest import acts, roster

    with opened(folder) as contest:
        entrant = acts.entrant_named(contest, name)
        try:
            print_result(roster.remove(contest, entrant, len(contest.uploads(entrant.id)) * with_uploads), as_json)
        except roster.UploadsInTheWay as error:
            raise Refused(f"{error}; add --with-uploads if you want that") from None


COMMANDS = {command.__name__: command for command in (invite, links, revoke, exclude, rename, merge, remove)}
