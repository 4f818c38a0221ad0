"""Overlap, distance and continuous collision between solid shapes."""
