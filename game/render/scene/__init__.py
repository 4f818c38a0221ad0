"""Draws everything but the light: the table, the parts, the targets and the trophy."""
