"""Run by the Python that has the PyPI package `diplomacy`: writes random games with it, or checks ours."""

import json
import random
import sys

from diplomacy import Game, Message
from diplomacy.utils.export import is_valid_saved_game, load_saved_games_from_disk, to_saved_game_format


def random_orders(game, power, possible, lot):
    """Mostly legal ones, with many moves and convoys. Some are missing, of another phase, or to any place."""
    orders = []
    for place in game.get_orderable_locations(power):
        listed = sorted(possible[place])
        moves = [order for order in listed if order.split()[2:3] in (["-"], ["C"])]
        order, luck = lot.choice(moves if moves and lot.random() < 0.5 else listed or ["WAIVE"]), lot.random()
        if luck < 0.05:
            order = f"{order[:5]} {lot.choice('-R')} {lot.choice(game.map.locs).upper()}"
        if luck < 0.9:
            orders.append(order)
    return orders


def write(path, seed, map_name, phases, rules):
    lot, game = random.Random(seed), Game(map_name=map_name, rules=["SOLITAIRE", "IGNORE_ERRORS", *rules])
    for _ in range(phases):
        sender, recipient = lot.sample(sorted(game.powers), 2)
        recipient = lot.choice([recipient, "GLOBAL"])
        game.add_message(Message(sender=sender, recipient=recipient, message="Grüße", phase=game.current_short_phase))
        possible = game.get_all_possible_orders()
        for power in game.powers:
            game.set_orders(power, random_orders(game, power, possible, lot))
        game.process()
        if game.is_game_done:
            break
    if seed % 3 == 0 and not game.is_game_done:
        game.draw()
    to_saved_game_format(game, path)


def check(path):
    """Prints for each game whether it is valid, whether its orders lead to its last position, and its messages."""
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        for line, loaded in zip(file, load_saved_games_from_disk(path), strict=True):
            saved = json.loads(line)
            game = Game(map_name=saved["map"], rules=["SOLITAIRE", *saved["rules"]])
            game.set_state(saved["phases"][0]["state"])
            for phase in saved["phases"][:-1]:
                for power, orders in phase["orders"].items():
                    game.set_orders(power, orders)
                game.process()
            same = game.get_hash() == loaded.get_hash() and game.current_short_phase == loaded.current_short_phase
            messages = sum(len(phase.messages) for phase in loaded.get_phase_history())
            print(json.dumps({"valid": is_valid_saved_game(saved), "replayed": same, "messages": messages}))


if __name__ == "__main__":
    if sys.argv[1] == "check":
        check(sys.argv[2])
    else:
        for arguments in json.loads(sys.argv[3]):
            write(sys.argv[2], *arguments)
