"""Formulas as data: parsed into a tree and evaluated with numpy, never run as Python."""
