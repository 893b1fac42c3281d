"""The adjudicator.

`rounds` runs a round: `validation` and `convoys` check each order, `movement` resolves the moves, supports and convoys,
then `retreats` and `winter` follow. `explanation` gives each result its cause. `legal_orders` lists what may be
ordered, with the convoys that `fleet_network` finds.
"""
