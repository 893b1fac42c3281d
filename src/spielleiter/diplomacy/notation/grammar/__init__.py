"""The words and productions of the notation, and the scanner that prepares a line for them."""
