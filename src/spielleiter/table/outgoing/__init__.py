"""The mail that a table writes: receipts, announcements and reports, and the outbox that queues them."""
