"""The player's tools: the probe, the ruler, the mirror image, the foci, aiming by the beam, and the quarter turn."""
