"""The game master's operations: opening tables, acts on tables and mails, status, backups and exports."""
