"""The level being edited, as plain TOML data: edits, undo history, preview, checks and its file. It needs no window."""
