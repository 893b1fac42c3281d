"""The board, positions, orders and settings, and their wording."""
