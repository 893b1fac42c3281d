"""Random boards: hexagons with named coasts, convoying coasts, one-way borders and codes of any length."""

import json
from random import Random

from spielleiter.diplomacy.model.board import load_board

_STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]


def random_content(seed, width=None, height=None, seas=None, powers=None):
    random = Random(seed)
    cells = [(x, y) for x in range(width or random.randint(4, 7)) for y in range(height or 5)]
    letters = {cell: "".join(random.choices("BCDGKLMPQX", k=random.randint(1, 4))) for cell in cells}
    codes = {cell: f"{letters[cell]}{number}" for number, cell in enumerate(cells)}
    around = {(x, y): [(x + dx, y + dy) for dx, dy in _STEPS if (x + dx, y + dy) in codes] for x, y in cells}
    water = set(random.sample(cells, round(len(cells) * (seas or random.uniform(0.2, 0.6)))))
    land = [cell for cell in cells if cell not in water]
    shores = [cell for cell in land if water.intersection(around[cell])]
    sails = {
        cell: [to for to in around[cell] if water & {cell, to, *set(around[cell]).intersection(around[to])}]
        for cell in cells
    }
    split = {
        cell: dict(zip(sails[cell], random.sample(["NC", "SC", "EC", "WC"], 2) * 3, strict=False))
        for cell in shores
        if len(sails[cell]) > 1 and random.random() < 0.15
    }
    names = [f"REALM_{chr(65 + n // 26)}{chr(65 + n % 26)}" for n in range(powers or random.randint(2, 5))]
    centres = random.sample(land, max(len(names), len(land) // 2))
    homes = dict(zip(centres, names * 2, strict=False))

    def some(targets):
        return [target for target in targets if random.random() < 0.97]

    def by_sea(cell, targets):
        return some(f"{codes[to]}/{split[to][cell]}" if to in split else codes[to] for to in targets)

    def province(cell):
        coasts = dict.fromkeys(split.get(cell, {}).values())
        return {
            "english": f"Shire{codes[cell].lower()}",
            "type": "sea" if cell in water else "coast" if cell in shores else "inland",
            "centre": cell in centres,
            "home": homes.get(cell),
            "army": [] if cell in water else some(codes[to] for to in around[cell] if to not in water),
            "fleet": [] if coasts else by_sea(cell, sails[cell]),
            "coasts": {c: by_sea(cell, [to for to in sails[cell] if split[cell][to] == c]) for c in coasts},
            "convoys": cell in shores and random.random() < 0.15,
        }

    def unit(cell):
        return f"{'F' if cell in shores and cell not in split and random.random() < 0.5 else 'A'} {codes[cell]}"

    return {
        "title": f"Random {seed}",
        "first_year": random.choice([1, 801, 1901]),
        "build": random.choice(["home", "anywhere"]),
        "powers": {
            name: {"english": name.replace("_", " ").title(), "start": [unit(c) for c in homes if homes[c] == name]}
            for name in names
        },
        "provinces": {codes[cell]: province(cell) for cell in cells},
    }


def board_of(content):
    return load_board(json.dumps(content).encode())


def random_board(seed, **sizes):
    return board_of(random_content(seed, **sizes))
