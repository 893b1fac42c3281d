"""The saved-game JSON of the PyPI package `diplomacy`, called "the package" here."""
