"""Draws the interface around and over the level: bars, goals, tray, handles and file errors."""
