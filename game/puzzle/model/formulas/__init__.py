"""Formulas in a level: `[let]`, and the step that turns formulas into numbers before the level is validated."""
