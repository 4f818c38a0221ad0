"""A cheaper likeness of a level, good enough to tell a promising play from a hopeless one."""

from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Laser

_MOST_BOUNCES = 80
# Of the field's size: a parallel beam narrower than this behaves much like one ray.
_NARROW = 1 / 60


@per_level
def sketch(level: Level) -> Level:
    """The same parts, with fewer rays and bounces."""
    lasers = tuple(laser.model_copy(update={"rays": min(laser.rays, _enough(level, laser))}) for laser in level.laser)
    return level.model_copy(update={"laser": lasers, "max_bounces": min(level.max_bounces, _MOST_BOUNCES)})


def _enough(level: Level, laser: Laser) -> int:
    bands = [target.passband for target in level.target]
    if not any(low <= wavelength <= high for low, high in bands for wavelength in laser.wavelengths):
        return 1
    narrow, white = laser.width < _NARROW * max(level.size) and not laser.spread, laser.color == "white"
    return (1 if white else 3) if narrow else (5 if white else 15)
