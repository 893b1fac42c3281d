"""The bookkeeping of one round. Balances change only through bookings, so a report's statements always add up."""

from typing import Literal

from msgspec import Struct

from spielleiter.beerace.model.state import Account, Foundation, State

Currency = Literal["honey", "kujambel", "points"]
Reason = Literal[
    "conversion",
    "leftover",
    "foundation_conversion",
    "fee",
    "yes",
    "lone_vote",
    "fine",
    "waived",
    "fines_received",
    "bonus",
    "prize",
    "pot_remainder",
]

CURRENCIES: tuple[Currency, ...] = ("honey", "kujambel", "points")
# Stands for the foundation where a player's name is expected.
FOUNDATION = None


class Booking(Struct, frozen=True, omit_defaults=True):
    """One change to a balance. `player` is None for the foundation."""

    player: str | None
    currency: Currency
    amount: int
    reason: Reason
    swarm: str | None = None


class RoundAccounts:
    """The running balances during a round, and the bookings made so far."""

    def __init__(self, state: State) -> None:
        self._before = state
        self.bookings: list[Booking] = []
        self.pot = state.pot
        self._balances: dict[str | None, dict[Currency, int]] = {
            player: {"honey": account.honey, "kujambel": account.kujambel, "points": account.points}
            for player, account in state.players.items()
        }
        self._balances[FOUNDATION] = {"honey": state.foundation.honey, "kujambel": state.foundation.kujambel}

    def balance(self, player: str | None, currency: Currency) -> int:
        return self._balances[player][currency]

    def book(
        self, player: str | None, currency: Currency, amount: int, reason: Reason, swarm: str | None = None
    ) -> None:
        if amount:
            self._balances[player][currency] += amount
            self.bookings.append(Booking(player, currency, amount, reason, swarm))

    def player_accounts(self) -> dict[str, Account]:
        accounts = {}
        for player, before in self._before.players.items():
            balance = self._balances[player]
            accounts[player] = Account(balance["honey"], balance["kujambel"], balance["points"], before.swarms)
        return accounts

    def foundation(self) -> Foundation:
        return Foundation(self.balance(FOUNDATION, "honey"), self.balance(FOUNDATION, "kujambel"))
