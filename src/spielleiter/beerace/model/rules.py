"""The race's settings. The race is a rule of a Nomic game, so players may amend any of them."""

from typing import Annotated, Literal

from spielleiter.beerace.model import rule_options
from spielleiter.core.errors import BadSetting
from spielleiter.core.profiles import Profiles
from spielleiter.core.settings import Settings, setting

Conversion = Literal["points", "kujambel"]

MAX_FIELDS = 100
MAX_BOT_SWARMS = 5
_MAX_PRICE = 1_000_000


class Rules(Settings, frozen=True):
    fields: Annotated[
        int,
        setting(
            "Fields of the track; the line starts before the last (¶2, ¶6)",
            "Felder der Bahn; die Ziellinie beginnt vor dem letzten (Abs. 2, 6)",
            low=2,
            high=MAX_FIELDS,
        ),
    ] = 25
    start_field: Annotated[
        int, setting("The field on which swarms start", "Das Feld, auf dem die Schwärme starten", low=1, high=99)
    ] = 1
    line_step: Annotated[
        int,
        setting(
            "Fields that the line comes closer each round (¶6)",
            "Felder, um die die Ziellinie jede Runde näher rückt (Abs. 6)",
            low=0,
            high=MAX_FIELDS,
        ),
    ] = 1
    min_distance: Annotated[
        int, setting("The shortest move order (¶3)", "Der kürzeste Zugbefehl (Abs. 3)", low=1, high=MAX_FIELDS)
    ] = 1
    max_distance: Annotated[
        int, setting("The longest move order (¶3)", "Der längste Zugbefehl (Abs. 3)", low=1, high=MAX_FIELDS)
    ] = 6
    free_swarms: Annotated[
        int,
        setting("Swarms that a player enters free (¶2)", "Startgeldfreie Schwärme je Person (Abs. 2)", low=1, high=99),
    ] = 1
    entry_fee: Annotated[
        int,
        setting(
            "Kujambel for each further swarm (¶2)", "Kujambel je weiterem Schwarm (Abs. 2)", low=0, high=_MAX_PRICE
        ),
    ] = 500
    majority: Annotated[
        int,
        setting(
            "An order needs more than this percentage of yes votes (¶4)",
            "Ein Befehl braucht mehr als so viel Prozent Ja-Stimmen (Abs. 4)",
            low=0,
            high=99,
        ),
    ] = 50
    yes_honey: Annotated[
        int, setting("Jars per field for a yes (¶7)", "Gläser je Feld für ein Ja (Abs. 7)", low=0, high=100)
    ] = 1
    fine_honey: Annotated[
        int,
        setting(
            "Jars per field that a unanimous yes costs (¶8)",
            "Gläser je Feld, die ein einstimmiges Ja kostet (Abs. 8)",
            low=0,
            high=100,
        ),
    ] = 1
    lone_no_honey: Annotated[
        int,
        setting("Jars per field for a lone no (¶8)", "Gläser je Feld für das einzige Nein (Abs. 8)", low=0, high=100),
    ] = 2
    winner_honey: Annotated[
        int,
        setting(
            "Extra jars per jar for a winner (¶10)", "Zusätzliche Gläser je Glas beim Sieg (Abs. 10)", low=0, high=10
        ),
    ] = 1
    lot_jars: Annotated[
        int, setting("Jars that are converted as one lot (¶12)", "Gläser je Umtauschposten (Abs. 12)", low=1, high=1000)
    ] = 10
    lot_points: Annotated[
        int, setting("Nomic points for a lot (¶12)", "Nomic-Punkte je Umtauschposten (Abs. 12)", low=0, high=1000)
    ] = 1
    lot_kujambel: Annotated[
        int, setting("Kujambel for a lot (¶12)", "Kujambel je Umtauschposten (Abs. 12)", low=0, high=_MAX_PRICE)
    ] = 100
    foundation_rate: Annotated[
        int,
        setting(
            "Kujambel that the foundation gets for a jar (¶13)",
            "Kujambel, die die Stiftung je Glas erhält (Abs. 13)",
            low=0,
            high=_MAX_PRICE,
        ),
    ] = 10
    default_conversion: Annotated[Conversion, rule_options.DEFAULT_CONVERSION] = "points"

    overdraft: Annotated[bool, setting("Entry fees may be paid on credit", "Startgeld darf das Konto überziehen")] = (
        False
    )
    default_entry: Annotated[Literal["first", "none"], rule_options.DEFAULT_ENTRY] = "first"
    missing_order: Annotated[Literal["stay", "shortest"], rule_options.MISSING_ORDER] = "stay"
    no_branch: Annotated[Literal["smallest", "void"], rule_options.NO_BRANCH] = "smallest"
    contradictions: Annotated[Literal["void", "last"], rule_options.CONTRADICTIONS] = "void"
    missing_vote: Annotated[Literal["skip", "exclude", "abstain"], rule_options.MISSING_VOTE] = "skip"
    unvoted_order: Annotated[Literal["flies", "stays"], rule_options.UNVOTED_ORDER] = "flies"
    lone_abstention: Annotated[Literal["nothing", "as_no", "ordinary"], rule_options.LONE_ABSTENTION] = "nothing"
    foundation_gets: Annotated[Literal["paid", "owed"], rule_options.FOUNDATION_GETS] = "paid"
    bonus_per: Annotated[Literal["owner", "swarm"], rule_options.BONUS_PER] = "owner"
    pot_per: Annotated[Literal["owner", "swarm"], rule_options.POT_PER] = "owner"
    pot_remainder: Annotated[Literal["foundation", "next_race"], rule_options.POT_REMAINDER] = "foundation"

    first_round: Annotated[
        int, setting("The number of a table's first round", "Die Nummer der ersten Runde", low=0, high=100_000)
    ] = 1
    races: Annotated[
        int, setting("Races in a match of bots", "Rennen in einer Partie von Bots", low=1, high=100_000)
    ] = 10
    turns: Annotated[
        int | None,
        setting(
            "End a match of bots after this many rounds, even within a race",
            "Eine Partie von Bots endet nach so vielen Runden, auch mitten im Rennen",
            low=1,
            high=10_000_000,
        ),
    ] = None
    bot_swarms: Annotated[
        int, setting("Swarms that each bot owns", "Schwärme, die jeder Bot besitzt", low=1, high=MAX_BOT_SWARMS)
    ] = 2
    bot_kujambel: Annotated[
        int,
        setting("Kujambel that each bot starts with", "Kujambel, mit denen jeder Bot beginnt", low=0, high=_MAX_PRICE),
    ] = 1000

    def __post_init__(self) -> None:
        if self.min_distance > self.max_distance:
            raise BadSetting(f"min_distance ({self.min_distance}) must not exceed max_distance ({self.max_distance})")
        if self.start_field >= self.fields:
            raise BadSetting(f"start_field ({self.start_field}) must be less than fields ({self.fields})")

    @property
    def distances(self) -> range:
        return range(self.min_distance, self.max_distance + 1)


PROFILES = Profiles({"nomic": Rules()})
