"""The scheduler: processing new mail, deadlines, and resolving rounds."""
