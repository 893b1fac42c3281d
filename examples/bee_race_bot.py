"""A bot for the bee swarm race that needs nothing but JSON Lines on stdin and stdout.

It votes yes, unless the others have done so almost always: then a lone no pays better.

    spielleiter play --game bee-race examples/bee_race_bot.py beekeeper random random
"""

import json
import sys


def choose_vote(last_votes: dict[str, dict[str, str]], me: str) -> str:
    others = [vote for votes in last_votes.values() for voter, vote in votes.items() if voter != me]
    return "no" if others and others.count("yes") > 0.9 * len(others) else "yes"


def main() -> None:
    me = json.loads(sys.stdin.buffer.readline())["seat"]
    print("follower", flush=True)
    for line in sys.stdin.buffer:
        message = json.loads(line)
        options = message["options"]
        vote = choose_vote(message["state"]["last_votes"], me)
        # In a race's opening round the first swarm starts by default, and for free.
        swarms = options["enter"][:1] or options["move"]
        orders = [f"Vote {swarm}: {vote}" for swarm in options["vote"]]
        orders += [f"{swarm}: {max(options['distances'])}" for swarm in swarms]
        print(json.dumps({"orders": orders}), flush=True)


if __name__ == "__main__":
    main()
