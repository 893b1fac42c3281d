"""Lone Number: everybody picks a number at once, and whoever is alone with theirs scores it."""
