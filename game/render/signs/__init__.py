"""The passes that only some levels need, drawn over the finished bench: a pulse, and the signs."""
