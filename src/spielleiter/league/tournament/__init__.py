"""A field of bots on a fixed schedule, with results that outlast the process."""
