"""Measurements, each beside a baseline. `python -m benchmarks` runs them."""
