"""Runs a built-in bot as an external one. Each `start` message seats it anew, so one process serves several seats."""

import sys

import msgspec

from spielleiter.core.bots import Choice
from spielleiter.core.registry import load_game
from spielleiter.core.settings import from_values


def serve(choice: Choice) -> None:
    for line in sys.stdin.buffer:
        message = msgspec.json.decode(line)
        if message["type"] == "start":
            start, player, game = message, None, load_game(message["game"])
            rules = from_values(game.profiles.declaration, message["rules"])
            game = game.for_rules(rules)
            reply = choice.name.encode()
        else:
            state = game.read_state(rules, message["state"])
            player = player or game.player(choice, rules, state, start["seat"], start["seed"])
            reply = msgspec.json.encode({"orders": game.write_orders(player.orders(state))})
        sys.stdout.buffer.write(reply + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(msgspec.json.decode(sys.argv[1], type=Choice))
