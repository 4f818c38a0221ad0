"""The level editor. Start at `screen`, which draws the panels, and `workspace`, the state that they share.

`document` and `canvas` edit a level's plain TOML data, and are tested with no window.
"""
