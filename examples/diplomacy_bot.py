"""A bot for Diplomacy that needs nothing but JSON Lines on stdin and stdout, and no map of its own.

It picks from the legal orders: a move into a centre that is not yet its own, else any move, and stays on a centre
that it is about to take.

    spielleiter play --game diplomacy examples/diplomacy_bot.py random random random random random random
"""

import json
import random
import sys

NEUTRAL_CENTRES = {"BEL", "BUL", "DEN", "GRE", "HOL", "NWY", "POR", "RUM", "SER", "SPA", "SWE", "TUN"}


def target(order: str) -> str:
    """Return the province in which the unit ends if its move or hold succeeds."""
    words = order.split()
    return words[3 if words[2] == "-" else 1][:3]


def moves(legal: dict[str, list[str]], wanted: set[str]) -> list[str]:
    chosen: dict[str, str] = {}
    for unit, orders in legal.items():
        plain = [order for order in orders if order.split()[2] in ("H", "-") and not order.endswith("VIA")]
        free = [order for order in plain if target(order) not in chosen] or plain
        if unit[2:5] in wanted:
            order = f"{unit} H"
        else:
            order = random.choice([order for order in free if target(order) in wanted] or free)
        chosen[target(order)] = order
    return list(chosen.values())


def main() -> None:
    start = json.loads(sys.stdin.readline())
    me = start["seat"]
    random.seed(f"{start['seed']} {me}")
    print("grabber", flush=True)
    for line in sys.stdin:
        message = json.loads(line)
        centres, options = message["state"]["centres"], message["options"]
        wanted = NEUTRAL_CENTRES.union(*centres.values()).difference(centres.get(me, []))
        orders = moves(options.get("moves", {}), wanted)
        orders += [retreats[0] for retreats in options.get("retreats", {}).values()]
        # Builds are priorities, so what is not due is ignored. Disbands are left to the rules.
        builds = [build for build in options.get("builds", []) if build != "WAIVE"]
        orders += random.sample(builds, len(builds))
        print(json.dumps({"orders": orders}), flush=True)


if __name__ == "__main__":
    main()
