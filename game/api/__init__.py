"""The public functions that need more than one layer: drawing, solving and outlines."""
