"""Settings, stored records, the database with all its SQL, the texts, and the rule for which mail counts."""
