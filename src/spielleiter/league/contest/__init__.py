"""A contest on an arena: entrants upload bots, a ladder ranks them, and a final after the deadline grades them."""
