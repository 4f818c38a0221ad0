"""Finds every winning aim of one laser among straight surfaces, by beam tracing. Start at `sweep`."""
