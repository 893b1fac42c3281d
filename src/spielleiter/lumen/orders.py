"""One fleet's orders for a round."""

import msgspec
from msgspec import Struct

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused, one_of, quoted
from spielleiter.lumen.engine.codes import ORDER_CODES, ORDER_LETTERS


class Orders(Struct, omit_defaults=True, forbid_unknown_fields=True):
    # A letter of `ORDER_LETTERS` for each ship id.
    ships: dict[int, str] = {}
    build: bool = False
    # What a bot ordered a second time: the ship's id, or None for a build. The first order counts.
    repeated: list[int | None] = []


def read_orders(data: Json) -> Orders:
    orders = convert({} if data is None else data, Orders, "orders")
    for ship, letter in orders.ships.items():
        if letter not in ORDER_CODES:
            if letter.upper() not in ORDER_CODES:
                raise Refused(f"unknown order {quoted(letter)} for ship {ship}; valid: {one_of(ORDER_LETTERS)}")
            orders.ships[ship] = letter.upper()
    return orders


def write_orders(orders: Orders) -> Json:
    return msgspec.to_builtins(orders, str_keys=True)
