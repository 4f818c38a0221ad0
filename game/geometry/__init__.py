"""Shapes, the spatial index and closest features. Knows nothing of light."""
