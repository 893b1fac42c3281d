"""The rules, the state, names, votes and bookings."""
