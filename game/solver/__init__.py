"""Search, hints, quality gates and the level generator."""
