"""Finds wins and judges levels: exact proofs, random search, quality gates, hints and the level generator."""
