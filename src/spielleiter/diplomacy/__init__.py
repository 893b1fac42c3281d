"""Diplomacy: the standard game, and the German house rules for play by mail."""
