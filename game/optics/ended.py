"""Why a leg ended."""

from enum import IntEnum


class Ended(IntEnum):
    SURFACE = 0
    """It was reflected or let through, and goes on."""
    PARTED = 1
    """A corner lies ahead, so it goes on from mid-leg as two halves."""
    TARGET = 2
    ABSORBED = 3
    ESCAPED = 4
    CLADDING = 5
    """A fibre's cladding took some or all of it."""
    BOUNCE_LIMIT = 6
    POWER_LIMIT = 7
    """All that would have gone on was too faint."""
    LEG_LIMIT = 8
    CURVED = 9
    """One of the short legs of a curve in a graded medium. It goes on, and has met nothing."""
    STEP_LIMIT = 10
    """Too many of those followed each other."""
