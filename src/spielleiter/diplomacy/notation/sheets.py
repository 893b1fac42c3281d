"""Reads one power's orders with the quick reader if that can, and else with the full one."""

from spielleiter.diplomacy.model.orders import OrderSheet
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.notation.plain import as_retreats, read_plain


def read_sheet(state: State, power: str, text: str) -> OrderSheet:
    sheet = read_plain(state.board, text)
    if sheet is None:
        from spielleiter.diplomacy.notation.reader import read_mail

        return read_mail(state, power, text).sheet
    if state.phase.stage == "retreat":
        as_retreats(sheet)
    return sheet
