"""Resolving a round, applying the game master's acts, and building initial states."""
