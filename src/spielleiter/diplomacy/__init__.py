"""Diplomacy: the standard game, and the German house rules for play by mail.

`game` is the entry point. `notation` reads orders, `judge` resolves them, `reports` and `drawing` show the result, and
`model` holds the types that they share. Everything about a particular board is data in `boards/`.
"""
