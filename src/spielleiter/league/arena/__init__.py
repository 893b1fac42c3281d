"""The arena: a persistent rating ladder of frozen versions of bots."""
