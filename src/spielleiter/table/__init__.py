"""Tables: games whose seats are filled by people, who order by mail or on a page.

A table is a log of what arrived and what was decided. The time is always an argument, and each step is one transaction.
"""
