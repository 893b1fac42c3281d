"""Seats filled by bots: processes, clocks, one match."""
