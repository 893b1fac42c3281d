"""The adjudicator: legal orders, movement, convoys, retreats, builds and whole rounds."""
