"""Lumen's numbers and switches, and its three profiles."""

from typing import Annotated

from msgspec.structs import replace

from spielleiter.core.profiles import Profiles
from spielleiter.core.settings import Settings, setting

SIZES = (16, 24, 32, 40, 48, 56, 64)
FLEET_COUNTS = (1, 2, 4)
MAX_TURNS = 2000
# With these bounds no cell can outgrow 32 bits.
MAX_HOLD = 100_000
MAX_PRICE = 1_000_000_000
_MAX_DIVISOR = 1_000_000


class Rules(Settings, frozen=True):
    turns: Annotated[
        int | None,
        setting(
            "Rounds in a game; Classic's grow with the map",
            "Runden je Partie; bei Classic wachsen sie mit der Karte",
            low=1,
            high=MAX_TURNS,
        ),
    ] = 300
    initial_ships: Annotated[int, setting("Ships on the yard at the start", "Startschiffe", low=0, high=1)] = 1

    inspiration: Annotated[
        bool, setting("Ships near rivals mine a bonus", "Schiffe in der Nähe von Gegnern erhalten einen Bonus")
    ] = False
    bloom: Annotated[bool, setting("Mined cells grow back", "Ressourcenblüte: Abgebaute Felder wachsen nach")] = True
    relay_credit: Annotated[
        bool, setting("Cargo and cell count toward a relay's price", "Fracht und Feld zählen zum Preis eines Relais")
    ] = False
    port_salvage: Annotated[
        bool,
        setting("Cargo wrecked on a port goes to its owner", "Fracht aus Wracks im Hafen geht an dessen Besitzer"),
    ] = False
    spawn_collisions: Annotated[
        bool,
        setting("Building on an occupied yard wrecks both ships", "Ein Bau auf besetzter Werft zerstört beide Schiffe"),
    ] = False
    elimination: Annotated[
        bool,
        setting(
            "A fleet with no ship and no money for one is out", "Wer weder Schiff noch Geld dafür hat, scheidet aus"
        ),
    ] = False
    tie_break: Annotated[
        bool, setting("Earlier banks break a tie", "Bei Gleichstand entscheiden frühere Lagerbestände")
    ] = False
    strict_orders: Annotated[
        bool,
        setting(
            "An illegal or unaffordable order expels the bot",
            "Ein unzulässiger oder unbezahlbarer Befehl schließt den Bot aus",
        ),
    ] = False

    start_bank: Annotated[int, setting("Bank at the start", "Startkapital", low=0, high=MAX_PRICE)] = 2000
    hold: Annotated[int, setting("Cargo that a ship holds", "Laderaum", low=1, high=MAX_HOLD)] = 500
    ship_cost: Annotated[int, setting("Price of a ship", "Preis eines Schiffs", low=0, high=MAX_PRICE)] = 500
    relay_cost: Annotated[int, setting("Price of a relay", "Preis eines Relais", low=0, high=MAX_PRICE)] = 2000
    mine_divisor: Annotated[
        int, setting("A ship mines 1/n of its cell", "Ein Schiff baut 1/n seines Felds ab", low=1, high=_MAX_DIVISOR)
    ] = 4
    fuel_divisor: Annotated[
        int, setting("Leaving a cell costs 1/n of it", "Abfahren kostet 1/n des Felds", low=1, high=_MAX_DIVISOR)
    ] = 10
    inspiration_radius: Annotated[
        int, setting("Distance within which rivals inspire", "Reichweite der Inspiration", low=0, high=64)
    ] = 4
    inspiration_ships: Annotated[
        int, setting("Rival ships that it takes to inspire", "Gegnerische Schiffe für Inspiration", low=0, high=4096)
    ] = 2
    inspiration_bonus: Annotated[
        float, setting("Bonus, as a multiple of what is mined", "Bonus als Vielfaches des Abbaus", low=0, high=100)
    ] = 2.0
    inspired_mine_divisor: Annotated[
        int | None,
        setting(
            "Another mining rate for inspired ships",
            "Abweichende Abbaurate inspirierter Schiffe",
            low=1,
            high=_MAX_DIVISOR,
        ),
    ] = None
    inspired_fuel_divisor: Annotated[
        int | None,
        setting(
            "Another fuel rate for inspired ships",
            "Abweichende Treibstoffrate inspirierter Schiffe",
            low=1,
            high=_MAX_DIVISOR,
        ),
    ] = None
    bloom_every: Annotated[
        int, setting("Rounds between blooms", "Runden zwischen zwei Blüten", low=1, high=MAX_TURNS)
    ] = 25
    bloom_divisor: Annotated[
        int,
        setting("A bloom restores 1/n of the loss", "Eine Blüte ersetzt 1/n des Verlusts", low=1, high=_MAX_DIVISOR),
    ] = 10

    def length(self, size: int) -> int:
        """The number of rounds on a map of this size."""
        return self.turns or 400 + 25 * max(0, size - 32) // 8


KOBALTMEER = Rules()
CLASSIC = Rules(
    turns=None,
    initial_ships=0,
    inspiration=True,
    bloom=False,
    start_bank=5000,
    hold=1000,
    ship_cost=1000,
    relay_cost=4000,
)
HALITE3 = replace(
    CLASSIC,
    relay_credit=True,
    port_salvage=True,
    spawn_collisions=True,
    elimination=True,
    tie_break=True,
    strict_orders=True,
)
PROFILES = Profiles({"kobaltmeer": KOBALTMEER, "classic": CLASSIC, "halite3": HALITE3})
