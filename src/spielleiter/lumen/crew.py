"""Pickles of the first release's `Batch` name this module."""


class Crew:
    """Stands in for such a batch's threads while it is loaded. The batch then makes its own."""
