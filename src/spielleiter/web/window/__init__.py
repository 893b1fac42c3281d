"""The window: a running game of Lumen in the browser, drawn by the viewer."""
