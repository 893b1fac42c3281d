"""Small positions for tests of Lumen, and random ones."""

from tests.support import resolve

YARDS = [[0, 0], [8, 8], [0, 8], [8, 0]]
SWITCHES = [
    "inspiration",
    "bloom",
    "relay_credit",
    "port_salvage",
    "spawn_collisions",
    "elimination",
    "tie_break",
    "strict_orders",
]


def sea(*fleets, cells=(), size=16, **state):
    """`cells` maps (x, y) to its Lumen. One far corner holds some, because an empty map can end a game."""
    grid = [[0] * size for _ in range(size)]
    for (x, y), amount in {(13, 14): 1, **dict(cells)}.items():
        grid[y][x] = amount
    return {"cells": grid, "fleets": [{"yard": YARDS[seat], **given} for seat, given in enumerate(fleets)], **state}


def fleet(*ships, **more):
    """Each ship is (id, x, y) or (id, x, y, cargo)."""
    return {"ships": [dict(zip(("id", "x", "y", "cargo"), ship, strict=False)) for ship in ships], **more}


class Round:
    """One round through `resolve`. Each of `orders` is a seat's: ship ids to letters, and perhaps "build"."""

    def __init__(self, state, *orders, profile="classic", events=(), **rules):
        given = {
            str(seat): {"ships": {k: v for k, v in own.items() if k != "build"}, "build": "build" in own}
            for seat, own in enumerate(orders)
        }
        reply = resolve(game="lumen", profile=profile, rules=rules, state=state, rounds=[given], events=[events])
        assert "error" not in reply, reply
        self.state = reply["states"][0]
        self.figures = reply["outcomes"][0]["figures"]
        self.fleets = list(reply["outcomes"][0]["fleets"].values())
        self.outcomes = {int(ship): fate for own in self.fleets for ship, fate in own["ships"].items()}
        self.banks = [own["bank"] for own in self.state["fleets"]]
        self.ships = {s["id"]: (s["x"], s["y"], s["cargo"]) for own in self.state["fleets"] for s in own["ships"]}
        self.ranks = self.state.get("ranks")

    def cell(self, x, y):
        return self.state["cells"][y][x]


BUILD = {"build": True}


def crowded_sea(random, fleets, size=16):
    """Ships close together around the yards, so that wrecks, deliveries and inspiration are common."""
    places = random.sample([(x % size, y % size) for x in range(-2, 10) for y in range(-2, 10)], 50)
    ships = [(number, x, y, random.choice([0, 30, 499, 500])) for number, (x, y) in enumerate(places)]
    cells = {(x, y): random.choice([0, 7, 100, 900, 5000]) for x in range(size) for y in range(size)}
    own = [fleet(*ships[seat::fleets], bank=random.choice([0, 999, 4000, 20_000])) for seat in range(fleets)]
    return sea(*own, cells=cells, size=size, turn=random.choice([0, 22]))


def random_orders(random, state):
    return {
        str(seat): {
            "ships": {ship["id"]: random.choices("ONSEWR", [20, 9, 9, 9, 9, 1])[0] for ship in own["ships"]},
            "build": random.random() < 0.3,
        }
        for seat, own in enumerate(state["fleets"])
    }
