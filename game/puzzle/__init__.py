"""The frozen level and state, moves, history, the verdict and stars."""
