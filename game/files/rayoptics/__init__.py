"""Imports scenes of Ray Optics Simulation, called "the simulator" here. Start at `convert`."""
