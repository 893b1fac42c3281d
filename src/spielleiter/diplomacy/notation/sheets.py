"""Reads one power's orders with the quick reader if that can, and else with the full one."""

from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.orders import OrderSheet
from spielleiter.diplomacy.model.state import Stage
from spielleiter.diplomacy.notation.plain import as_retreats, read_plain


def read_sheet(board: Board, text: str, stage: Stage) -> OrderSheet:
    sheet = read_plain(board, text)
    if sheet is None:
        from spielleiter.diplomacy.notation.reader import read_mail

        return read_mail(board, text, stage).sheet
    if stage == "retreat":
        as_retreats(sheet)
    return sheet
