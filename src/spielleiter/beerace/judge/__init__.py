"""Resolving a round, the game master's acts, and first states."""
