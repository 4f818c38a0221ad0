"""Quality settings, and the automatic choice between them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

DRAG_RAYS = 32
"""Rays enough, from each laser, for light to look continuous while it moves."""

# Most of a frame at 60 a second when flat, and at 30 when tilted: the rest is the game's and the interface's.
_AFFORDABLE_SECONDS = {False: 0.01, True: 0.02}
# A software renderer takes its time from the game, where a graphics card works beside it.
_SOFTWARE_SHARE = 0.6
_TRIALS = 3


class Quality(StrEnum):
    AUTO = "auto"
    """High where this machine draws it quickly enough, else medium."""
    LOW = "low"
    """No bloom, and dense light is coarser."""
    MEDIUM = "medium"
    """Bloom and lit surroundings in the tilted view."""
    HIGH = "high"
    """Bloom and lit surroundings in both views, and multisampled solids."""


@dataclass(frozen=True)
class FrameSettings:
    """The effects and resolution of one frame."""

    lit: bool = True
    """Light blooms, and falls on what is near it."""
    multisampled: bool = False
    """All solids, in every frame of the tilted view. Otherwise only the scenery is, once at rest."""
    downsampling: int = 1
    """Dense light in motion is downsampled by at least this factor."""
    low_cost: bool = False
    """Even at rest, nothing is multisampled and dense light has half the resolution."""
    full_detail: bool = False
    """Dense light is at its finest in the first frame."""
    captions: bool = False
    """Gauges have their words, since no interface will add them."""

    @classmethod
    def of(cls, quality: Quality, *, tilted: bool) -> "FrameSettings":
        if quality == Quality.HIGH:
            return cls(multisampled=tilted)
        return (
            cls(lit=tilted, downsampling=2)
            if quality == Quality.MEDIUM
            else cls(lit=False, downsampling=3, low_cost=True)
        )


class AutoQuality:
    """Chooses between high and medium for one view at one size, from the time that frames at high quality take."""

    def __init__(self, time_a_frame: Callable[[], float], *, tilted: bool, in_software: bool = False) -> None:
        """Tries a few frames at once, so that the player does not see the choice made."""
        self._affordable = _AFFORDABLE_SECONDS[tilted] * (_SOFTWARE_SHARE if in_software else 1)
        self._slow_in_a_row = 0
        self.quality = Quality.MEDIUM
        time_a_frame()  # It compiles the shaders.
        for _ in range(_TRIALS):
            seconds = time_a_frame()
            if seconds < self._affordable:
                self.quality = Quality.HIGH
            if not self._affordable <= seconds < 2 * self._affordable:
                break

    def record_frame(self, seconds: float) -> None:
        """Drops to medium after several slow frames in a row. It never goes back up, or the look would flicker."""
        self._slow_in_a_row = (self._slow_in_a_row + 1) * (seconds > 1.5 * self._affordable)
        if self._slow_in_a_row >= _TRIALS:
            self.quality = Quality.MEDIUM
