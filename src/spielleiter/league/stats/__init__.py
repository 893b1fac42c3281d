"""Statistics over many matches."""
