"""One module for each command, named like it.

A module gives `command` (a function, or a `Typer` for a group) and `PANEL`, its heading in `--help`;
perhaps also `PARSER`, its own subclass of `TyperCommand`.
`--help` imports them all, so each keeps its heavy imports inside its functions.
"""
