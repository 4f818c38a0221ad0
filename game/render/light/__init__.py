"""Draws traced light: beams, continuous sheets, sparks, colour badges and the glow."""
