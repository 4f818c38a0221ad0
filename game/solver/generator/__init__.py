"""Procedural levels: a theme, a route for the light, and walls that block other routes. Start at `generate`."""
