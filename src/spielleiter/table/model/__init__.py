"""A table's settings and records, the database with all its SQL, and which mail counts."""
