"""The adjudicator on arrays, for search and learning. Tests hold it equal to the one in `judge`."""

from spielleiter.diplomacy.compiled.batch import DiplomacyBatch

__all__ = ["DiplomacyBatch"]
