"""Plumbing that knows no game: files, folders, SQLite, SVG, charts and templates."""
