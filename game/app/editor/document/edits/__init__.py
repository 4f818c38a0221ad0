"""The edits: each takes level data and returns new level data."""
