"""Halite III's formats: its bot protocol, constants, replays and snapshots."""
