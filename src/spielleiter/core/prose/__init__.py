"""What the words around orders do to them, in every game by mail."""
