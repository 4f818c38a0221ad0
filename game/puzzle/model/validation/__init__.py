"""The faults that any kind of part can have. Each kind adds its own in `faults`, and `Level.faults` runs them all."""
