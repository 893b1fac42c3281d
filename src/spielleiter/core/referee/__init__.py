"""Refereeing any game from files: checking a replay, answering `resolve` requests, and a round by hand."""
