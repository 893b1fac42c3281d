"""The compiled rules and map generator, and the arrays that they work on."""
