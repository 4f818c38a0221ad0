"""Time of flight as a player sees it: when light reaches a disc that has a window, and by how much it misses."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from game.geometry.shapes.outline import Floats
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.phrases import due_time, due_words, time_text
from game.puzzle.model.receivers import Receiver
from game.puzzle.simulate.drawn import first_legs

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

_FAINT = 0.02
"""As a share of the power: stray light that does not decide the words, nor how long a pulse lasts."""
_LONGEST_FLIGHT = 16
"""In fields."""


class Timing(NamedTuple):
    """The light that would count at a disc but for its `delay`."""

    disc: Receiver
    window: tuple[float, float]
    times: Floats
    powers: Floats

    @property
    def misses(self) -> Floats:
        """By how much each arrival is late. It is negative if early, and 0 within the window."""
        return np.asarray(self.times - self.times.clip(*self.window))

    @property
    def is_on_time(self) -> bool:
        """Whether enough of the light is, or all that there is."""
        inside, whole = self.powers[self.misses == 0].sum(), self.powers.sum()
        return bool(inside and inside >= min(self.disc.least_power or math.inf, (1 - _FAINT) * whole))

    @property
    def caption(self) -> str:
        """When the light is due, and how it does."""
        return due_words(self.window) + f"  ·  {self.words}" * bool(self.words)

    @property
    def words(self) -> str:
        if not self.powers.sum():
            return ""
        if self.is_on_time:
            return "on time"
        misses, parts = self.misses, []
        if (due := due_time(self.window)) is not None:  # Count from the time that the caption names.
            misses = np.where(misses, self.times - due, 0)
        if not self.disc.absorbs and misses.all():  # Of several passes through a gate, the nearest matters.
            nearest = min(misses[self.powers >= _FAINT * self.powers.max()].tolist(), key=abs)
            return f"{time_text(abs(nearest), 2)} too {'late' if nearest > 0 else 'early'}"
        for word, which in ("early", misses < 0), ("late", misses > 0):
            if (power := self.powers[which].sum()) > _FAINT / 2 * self.powers.sum():
                miss = abs(misses[which] @ self.powers[which]) / power
                parts.append((word, float(power / self.powers.sum()), float(miss)))
        if len(parts) == 1 and parts[0][1] > 1 - _FAINT:
            return f"{time_text(parts[0][2], 2)} too {parts[0][0]}"
        return ", ".join(f"{share:.0%} too {word}" for word, share, _ in parts)


@per_level
def timed_discs(level: Level) -> dict[int, tuple[float, float]]:
    """The windows, by the index in `Level.discs`."""
    return {number: disc.delay for number, disc in enumerate(level.discs) if disc.delay}


def timings(level: Level, light: "Light | None", until: float = math.inf) -> list[Timing]:
    """For each disc that has a window, what has arrived by a time."""
    found = []
    for number, window in timed_discs(level).items():
        times, powers = light.disc_arrivals[number] if light else np.zeros((2, 0))
        found.append(Timing(level.discs[number], window, times[times <= until], powers[times <= until]))
    return found


def flight_time(light: "Light") -> float:
    """When the last light that is not faint ends. Trapped light is followed only so far."""
    is_bright = light.power >= _FAINT * light.power[first_legs(light)]
    longest = float((light.delay + light.duration)[is_bright].max(initial=0))
    return min(longest, _LONGEST_FLIGHT * max(light.level.size))
