"""A pulse sent down the bench, in play and in study mode."""

from game.app.ui import shortcuts
from game.puzzle.measuring.timing import flight_time, timed_discs
from game.puzzle.model.level import Level
from game.puzzle.simulate.light import Light
from game.render.picture import PulseFrame
from game.styles.icons import Icon
from game.styles.solid import bench_unit

PULSE_ICON: Icon = [[(-10, 6), (-5, 6), (-3.4, 4), (-1.2, -6), (0, -8), (1.2, -6), (3.4, 4), (5, 6), (10, 6)]]
PULSE_TIP = shortcuts.PULSE.tip("Send a pulse")

_SPEED = 5.0
"""In bench units a second. A long flight is faster, so that it ends within `_LONGEST_SECONDS`."""
_LONGEST_SECONDS = 10.0
_DUSK_SECONDS, _DAWN_SECONDS, _LINGER_SECONDS = 0.3, 0.5, 0.6


def offers_pulse(level: Level) -> bool:
    """Whether the level is about time, so that the pulse's button is always in view."""
    return bool(timed_discs(level) or (level.detector and level.fiber))


class Pulse:
    def __init__(self) -> None:
        self._seconds: float | None = None
        """Since it left the lasers. It is negative while the bench darkens."""
        self._speed = self._duration = 1.0

    @property
    def is_running(self) -> bool:
        return self._seconds is not None

    @property
    def frame(self) -> PulseFrame | None:
        if self._seconds is None:
            return None
        share = min(1 + self._seconds / _DUSK_SECONDS, 1 - (self._seconds - self._duration) / _DAWN_SECONDS, 1)
        return PulseFrame(self._seconds * self._speed, share * share * (3 - 2 * share))

    def send(self, light: Light) -> None:
        """One that is on its way starts again."""
        time = flight_time(light)
        self._speed = max(_SPEED * bench_unit(light.level.size), time / _LONGEST_SECONDS)
        self._duration = time / self._speed + _LINGER_SECONDS
        self._seconds = 0.0 if self.is_running else -_DUSK_SECONDS

    def stop(self) -> None:
        self._seconds = None

    def update(self, seconds: float) -> None:
        if self._seconds is not None:
            self._seconds += seconds
            if self._seconds >= self._duration + _DAWN_SECONDS:
                self.stop()
