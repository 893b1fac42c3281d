"""One module for each command, named like it.

A module gives `command` (a function, or a `Typer` for a group) and `PANEL`, its heading in `--help`.
`--help` imports them all, so each keeps its heavy imports inside its functions.
"""
