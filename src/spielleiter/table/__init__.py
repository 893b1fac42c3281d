"""Tables: games whose seats are filled by people, who send orders by mail or on a web page.

A mail passes through `mail.imap` (fetched and stored), `schedule.intake` (parsed), `submissions.routing` (which table
and seat), `submissions.judging` (on time, late or held), `model.counting` (which mail counts) and `outgoing.receipts`.
The current time is always an argument, and each step is one transaction.
"""
