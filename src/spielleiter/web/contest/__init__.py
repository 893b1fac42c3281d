"""The pages of a contest, for its entrants, its organiser and spectators."""
