"""Players' orders by mail or page: whose they are, and whether they are on time and valid."""
