"""The parts of the level generator: a theme, a route for the light, and the walls that keep it to that route."""
