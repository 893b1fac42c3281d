"""The mail that a table writes: letters, receipts and the outbox."""
