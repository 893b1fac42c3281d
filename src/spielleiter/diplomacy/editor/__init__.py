"""Ordering on the map.

`choices` lists what can be tapped, `submission` says what a text holds and where, and `rewriting` changes one order or
list in it. The scripts in `static` only show these data and send changes back: they hold no rules.
"""

from spielleiter.diplomacy.editor.map_editor import MapEditor

__all__ = ["MapEditor"]
