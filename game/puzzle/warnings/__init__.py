"""Likely mistakes in a level that loads. Unlike faults, they never make it invalid."""
