"""Turns mouse and keyboard events into moves. Nothing here draws."""
