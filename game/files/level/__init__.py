"""Level files: finding, reading, checking, writing and editing them. Start at `reader`."""
