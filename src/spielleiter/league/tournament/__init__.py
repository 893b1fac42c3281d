"""Tournaments: several bots on a fixed schedule, with stored results so that a run can be resumed."""
