"""The plug-in API that games implement, and the code that all games, matches and tables share."""
