"""Reading, checking and writing orders."""
