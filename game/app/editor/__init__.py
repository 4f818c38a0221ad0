"""The level editor.

Its logic works on a level's plain TOML data and needs no window: `session` holds the history, `preview` makes
something to show from any data, and `hand` and `commands` make new data. `screen` puts these in the window.
"""
