"""Pages in the browser: the window, the viewer, the arena and the tables."""
