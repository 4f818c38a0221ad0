"""Seeded random search for a win in any level, and the chance of a random win. Start at `random_search`."""
