"""The kinds of optic: one class for each `[[table]]` whose surfaces act on light."""
