"""What every game and every way of filling its seats has in common."""
