"""The side panel: the keys of a part or of the level, and the results of the checks."""
