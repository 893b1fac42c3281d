"""One match between bots: finding and starting them, their time limits (`time_limits`) and the sandbox."""
