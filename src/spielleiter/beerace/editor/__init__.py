"""Buttons for the orders of the race on a player's page."""
