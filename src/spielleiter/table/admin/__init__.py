"""What the game master does: opening, acts, status, backups and exports."""
