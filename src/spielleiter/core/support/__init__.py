"""Game-independent utilities: files, folders, SQLite, SVG, charts and templates."""
