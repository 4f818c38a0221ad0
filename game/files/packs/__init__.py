"""Packs of levels: their zips, installing and removing them, and making them."""
