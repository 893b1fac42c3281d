"""What happens on its own: taking in mail, deadlines, and resolving rounds."""
