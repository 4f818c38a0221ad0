"""Beamwright: a 2D optics puzzle game on a ray tracer that cannot leak."""
