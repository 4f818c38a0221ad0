"""From a level and a position to the tracer's tables, the light and the result."""
