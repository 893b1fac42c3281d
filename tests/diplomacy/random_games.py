"""Games of random legal orders, played through `Game`."""

from random import Random

from spielleiter.diplomacy import Game


def random_game(seed, rounds, board="standard", profile="datc", **rules):
    lot, game = Random(seed), Game(board, profile, **rules)
    for _ in range(rounds):
        if not game.done:
            game.send(game.powers[0], game.powers[1], f"Grüße in {game.phase}")
            game.step({power: _orders(game, power, lot) for power in game.powers})
    return game


def _orders(game, power, lot):
    orders = []
    for listed in game.legal_orders(power).values():
        moves = [order for order in listed if " S " not in order]
        orders.append(lot.choice(moves if lot.random() < 0.5 else listed))
    if game.rules["round"] == "season":
        options = game.options(power)
        orders += [lot.choice(listed) for listed in options["retreats"].values() if listed]
        orders += [build for build in options.get("builds", [])[:-1] if lot.random() < 0.6]
    return orders
