"""Outlines of straight edges and conic arcs, and the ways to build them."""
