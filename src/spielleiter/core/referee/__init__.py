"""Game-independent commands on files: verifying replays, answering `resolve` requests, and manual refereeing."""
