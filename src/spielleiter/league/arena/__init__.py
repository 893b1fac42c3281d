"""A standing ladder of frozen versions of bots."""
