"""The encoding by ship: one small window and one action for each ship, made from the encoding by cell."""
