"""What the readers of orders and of prose know about the text so far."""

from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.notation.given_orders import Given, GivenOrders
from spielleiter.diplomacy.notation.list_reader import ListReader
from spielleiter.diplomacy.notation.parsed_mail import ParsedMail
from spielleiter.diplomacy.notation.prose import Block


class Context:
    def __init__(self, mail: ParsedMail, state: State, power: str) -> None:
        units = state.dislodged if state.phase.stage == "retreat" else state.units
        self.mail = mail
        self.phase = state.phase
        self.own = {province: unit for province, unit in units.items() if unit.power == power}
        self.orders = GivenOrders(mail, self.own)
        self.lists = ListReader(mail, self.orders, self.own)
        # What the last heading makes of the orders below it, and how many lines it has covered.
        self.block: Block | None = None
        self.block_lines = 0
        # The orders of the last sentence, unless something else has been read since.
        self.sentence: list[Given] = []
        self.is_new_sentence = False
        self.after_greeting = False
        self.has_conditional_move = False

    @property
    def is_on_top(self) -> bool:
        return not self.orders.all and not self.lists.all
