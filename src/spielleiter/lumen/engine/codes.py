"""The small numbers that the kernel reads and writes, each group with the names that users see."""

# Orders. The letter O is "wait and mine", not "Ost".
WAIT, NORTH, SOUTH, EAST, WEST, RELAY = range(6)
ORDER_LETTERS = "ONSEWR"
ORDER_CODES = {letter: code for code, letter in enumerate(ORDER_LETTERS)}
STEP_X = (0, 0, 0, 1, -1, 0)
STEP_Y = (0, -1, 1, 0, 0, 0)

NOBODY = -1
STILL_IN = -1

# What became of a ship. From BECAME_RELAY on, it is gone.
WAITED, MOVED, BECAME_RELAY, WRECKED, VANISHED = range(5)
FATES = ("waited", "moved", "became_relay", "wrecked", "vanished")

# Why an order was dropped, or a fleet expelled.
NO_FAULT, NO_FUEL, TOO_DEAR, ON_PORT, YARD_OCCUPIED, NOT_OWN_SHIP, REPEATED, BOT_FAILED = range(8)
FAULTS = (None, "no_fuel", "too_dear", "on_port", "yard_occupied", "not_own_ship", "repeated", "bot_failed")

# A fleet's figures for a round. SPENT is at list prices; LOST is what lay under a relay or vanished with the fleet.
MINED, BONUS, FUEL, DELIVERED, SALVAGED, SPENT, LOST, BUILT, RELAYS, WRECKS, SPILLED = range(11)
FIGURES = ("mined", "bonus", "fuel", "delivered", "salvaged", "spent", "lost", "built", "relays", "wrecks", "spilled")
FIGURE_COUNT = len(FIGURES)
