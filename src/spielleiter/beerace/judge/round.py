"""Resolves one round: conversions and entries, or the votes; then the new move orders; then the finish line."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from spielleiter.beerace.model.bookings import FOUNDATION, Booking, Reason, RoundAccounts
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import RacingSwarm, State, Vote, goal, round_number
from spielleiter.beerace.model.voting import PARAGRAPHS, VoteCount, count_votes
from spielleiter.beerace.notation.conditions import ConditionalOrder, ConditionContext, OrderBasis, decide
from spielleiter.beerace.notation.orders import PlayerOrders, entry_fee, read_orders
from spielleiter.core.codec import Json
from spielleiter.core.game import Resolution


class NewOrder(Struct, frozen=True):
    """A swarm's move order for the next vote, and how it was determined."""

    distance: int | None
    basis: OrderBasis


class RaceRound(Resolution[State]):
    """One resolved round. The constructor does the resolving."""

    def __init__(self, rules: Rules, before: State, texts: Mapping[str, str]) -> None:
        self.rules = rules
        self.before = before
        self.owners = before.owners()
        names = before.names()
        self.orders = {
            player: read_orders(rules, before, names, player, texts.get(player, "")) for player in before.players
        }
        self._accounts = RoundAccounts(before)
        # Where the racing swarms stand after their flights, also if the race ends.
        self.fields = {swarm: racer.field for swarm, racer in before.racing.items()}
        self.counts: dict[str, VoteCount] = {}
        if before.opens_race:
            self._convert()
            self._enter()
        else:
            self._vote()
            self._book_honey()
        context = ConditionContext(self.counts, self.fields, lambda player: self._accounts.balance(player, "honey"))
        self.new_orders = {swarm: self._new_order(swarm, context) for swarm in self.fields}
        self.goal = goal(rules, before) - rules.line_step
        self.winners = [swarm for swarm, field in self.fields.items() if field >= self.goal]
        # A race without swarms ends when any swarm would have won it.
        self.ends_race = bool(self.winners) or (not self.fields and self.goal <= rules.start_field)
        if self.winners:
            self._pay_winners()
        self.state = self._next_state()

    @property
    def bookings(self) -> list[Booking]:
        return self._accounts.bookings

    def standings(self) -> list[str]:
        """Return the round's racing swarms, the leader first."""
        return sorted(self.fields, key=lambda swarm: -self.fields[swarm])

    def _convert(self) -> None:
        """Convert the players' and the foundation's honey (¶12, ¶13)."""
        rules, accounts = self.rules, self._accounts
        for player, orders in self.orders.items():
            lots, leftover = divmod(accounts.balance(player, "honey"), rules.lot_jars)
            into = orders.conversion or rules.default_conversion
            accounts.book(player, "honey", -lots * rules.lot_jars, "conversion")
            accounts.book(
                player, into, lots * (rules.lot_points if into == "points" else rules.lot_kujambel), "conversion"
            )
            accounts.book(player, "honey", -leftover, "leftover")
        leftovers = sum(account.honey % rules.lot_jars for account in self.before.players.values())
        accounts.book(FOUNDATION, "honey", leftovers, "leftover")
        jars = accounts.balance(FOUNDATION, "honey")
        accounts.book(FOUNDATION, "honey", -jars, "foundation_conversion")
        accounts.book(FOUNDATION, "kujambel", jars * rules.foundation_rate, "foundation_conversion")

    def _enter(self) -> None:
        """Put the entered swarms on the start field, and collect the entry fees (¶2, ¶10)."""
        for player, orders in self.orders.items():
            for entered, swarm in enumerate(orders.entries):
                fee = entry_fee(self.rules, entered)
                self._accounts.book(player, "kujambel", -fee, "fee", swarm)
                self._accounts.pot += fee
                self.fields[swarm] = self.rules.start_field

    def _vote(self) -> None:
        """Count the votes on each pending order, and move the swarms whose order passes."""
        pending = self.before.pending()
        cast: Mapping[str, Mapping[str, Vote]] = {player: orders.votes for player, orders in self.orders.items()}
        if self.rules.missing_vote == "exclude":
            cast = {player: votes for player, votes in cast.items() if len(votes) == len(pending)}
        elif self.rules.missing_vote == "abstain":
            cast = {player: {swarm: votes.get(swarm, "abstain") for swarm in pending} for player, votes in cast.items()}
        for swarm, distance in pending.items():
            votes = {player: given[swarm] for player, given in cast.items() if swarm in given}
            self.counts[swarm] = count_votes(self.rules, self.owners[swarm], distance, votes)
            if self.counts[swarm].flies:
                self.fields[swarm] += distance

    def _book_honey(self) -> None:
        """Book honey rewards and fines. They are netted, and no balance falls below zero (¶8, ¶9)."""
        accounts = self._accounts
        owed = waived = 0
        for swarm, result in self.counts.items():
            for player, jars in result.honey.items():
                reason: Reason = "fine" if jars < 0 else "yes" if result.votes[player] == "yes" else "lone_vote"
                accounts.book(player, "honey", jars, reason, swarm)
                owed += max(0, -jars)
        for player in self.before.players if owed else ():
            shortfall = max(0, -accounts.balance(player, "honey"))
            accounts.book(player, "honey", shortfall, "waived")
            waived += shortfall
        received = owed - waived if self.rules.foundation_gets == "paid" else owed
        accounts.book(FOUNDATION, "honey", received, "fines_received")

    def _new_order(self, swarm: str, context: ConditionContext) -> NewOrder:
        given = self.orders[self.owners[swarm]].moves.get(swarm)
        if isinstance(given, ConditionalOrder):
            order = NewOrder(*decide(self.rules, given, context))
        else:
            order = NewOrder(given, "missing" if given is None else "ordered")
        if order.distance is None and self.rules.missing_order == "shortest":
            return NewOrder(self.rules.min_distance, "default")
        return order

    def _pay_winners(self) -> None:
        """Pay the winners their honey bonus and the pot (¶10)."""
        rules, accounts = self.rules, self._accounts
        wins = [self.owners[swarm] for swarm in self.winners]
        owners = list(dict.fromkeys(wins))
        share, remainder = divmod(accounts.pot, len(owners if rules.pot_per == "owner" else wins))
        for owner in owners:
            bonuses = 1 if rules.bonus_per == "owner" else wins.count(owner)
            accounts.book(owner, "honey", accounts.balance(owner, "honey") * rules.winner_honey * bonuses, "bonus")
            accounts.book(owner, "kujambel", share * (1 if rules.pot_per == "owner" else wins.count(owner)), "prize")
        accounts.pot = remainder if rules.pot_remainder == "next_race" else 0
        accounts.book(FOUNDATION, "kujambel", remainder - accounts.pot, "pot_remainder")

    def _next_state(self) -> State:
        before = self.before
        goes_on = not self.ends_race and not before.only_converts
        racing = {swarm: RacingSwarm(field, self.new_orders[swarm].distance) for swarm, field in self.fields.items()}
        return State(
            race_round=before.race_round + 1 if goes_on else 0,
            pot=self._accounts.pot,
            foundation=self._accounts.foundation(),
            players=self._accounts.player_accounts(),
            racing=racing if goes_on else {},
            turn=before.turn + 1,
            races_done=before.races_done + (self.ends_race and not before.only_converts),
            line_extra=before.line_extra + self.rules.line_step - 1 if goes_on else 0,
            last_votes={swarm: dict(result.votes) for swarm, result in self.counts.items()},
            last_race=before.last_race,
            over=before.only_converts,
        )

    def outcomes(self) -> Json:
        return {
            "round": round_number(self.rules, self.before),
            "entries": {player: orders.entries for player, orders in self.orders.items() if orders.entries},
            "votes": {
                swarm: {**msgspec.to_builtins(result), "paragraphs": list(PARAGRAPHS[result.case])}
                for swarm, result in self.counts.items()
            },
            "orders": {
                swarm: {**msgspec.to_builtins(order), "lapsed": self.ends_race}
                for swarm, order in self.new_orders.items()
            },
            "winners": self.winners,
            "bookings": msgspec.to_builtins(self.bookings),
            "faults": {player: _fault_records(orders) for player, orders in self.orders.items() if orders.faults},
        }

    def figures(self) -> Json:
        honey = {player: account.honey for player, account in self.state.players.items()}
        return {"fields": self.fields, "goal": self.goal, "winners": self.winners, "honey": honey}


def _fault_records(orders: PlayerOrders) -> Json:
    return [{"line": line, "fault": fault.text.en} for line, fault in sorted(orders.faults, key=lambda pair: pair[0])]
