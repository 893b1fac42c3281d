"""The pages of tables: public home pages, the players' private pages and the game master's."""
