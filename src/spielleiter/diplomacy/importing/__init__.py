"""Boards from the map and seed files of the e-mail judge. `judge_files` parses them, `conversion` makes the board."""
