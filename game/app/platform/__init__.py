"""What the game needs from the machine: the window, input events, sound, settings and background work."""
