"""File formats: levels, saves and share codes, imported scenes, and SVG pictures."""
