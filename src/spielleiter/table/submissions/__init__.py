"""Players' orders by mail or page: whose they are (`routing`), and whether they are on time or late (`judging`)."""
