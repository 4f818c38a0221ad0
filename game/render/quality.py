"""How much the renderer spends on a frame."""

from enum import StrEnum

DRAG_RAYS = 32
"""Rays enough, from each laser, for light to look continuous while it moves."""


class Quality(StrEnum):
    AUTO = "auto"
    """High where this machine draws it quickly enough, else medium."""
    LOW = "low"
    """No bloom, and dense light is coarser."""
    MEDIUM = "medium"
    """Bloom and lit surroundings in the tilted view."""
    HIGH = "high"
    """Bloom and lit surroundings in both views, and multisampled solids."""
