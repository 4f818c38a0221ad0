"""The gauge of a disc that has a window in time. Early is to the left of the window, and late to its right."""

import numpy as np

from game.geometry.shapes.outline import Floats, Point
from game.optics.color import Color
from game.puzzle.measuring.timing import Timing
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Receiver
from game.styles.annotations import CAP_HEIGHT, Text
from game.styles.markings.discs import face_radius
from game.styles.markings.ink import DARK
from game.styles.palette import DANGER, MUTED, PALE, SLATE, mixed
from game.styles.signs.sign import Line, Sign, moved
from game.styles.solid import bench_unit

ON_TIME: Color = (0.6, 1.0, 0.72)
OFF_TIME: Color = mixed(DANGER, PALE, 0.25)
# In bench units.
_HALF_WINDOW, _HALF_TRACK, _HEIGHT, _MARGIN = 0.15, 0.56, 0.3, 0.3
_HALF_MISS = 2.5
"""Light that misses by this many bench units shows half-way from the window to the end."""
_BIN, _CAPTION_SIZE = 0.03, 0.17
WORDS_GAP = 0.34
"""From the middle of the gauge to that of the words beside it."""


def gauge_place(level: Level, disc: Receiver) -> tuple[Point, int]:
    """The gauge's middle, and 1 if it is above the disc or −1 if below. It keeps inside the field."""
    unit, (x, y) = bench_unit(level.size), disc.at
    reach, half = (face_radius(disc, unit) + _MARGIN) * unit, (_HALF_TRACK + _HEIGHT) * unit
    side = -1 if y - reach > (WORDS_GAP + _HEIGHT / 2) * unit else 1
    return (min(max(x, half), level.size[0] - half), y + side * reach), side


def caption_place(level: Level, disc: Receiver) -> tuple[Point, int]:
    """A point, and whether the caption is `WORDS_GAP` above it (1), below it (−1) or on it (0).

    On a board it faces the gauge across the disc if there is room, since beyond the gauge it would hide a hole.
    """
    (x, y), side = gauge_place(level, disc)
    across, room = 2 * disc.at[1] - y, _HEIGHT / 2 * bench_unit(level.size)
    return ((x, across), 0) if level.board and room < across < level.size[1] - room else ((x, y), side)


def caption_text(level: Level, timing: Timing) -> Text:
    """The caption on the field, for a picture that has no interface."""
    unit, ((x, y), side) = bench_unit(level.size), caption_place(level, timing.disc)
    size = _CAPTION_SIZE * unit
    return Text(timing.caption, complex(x, y + side * WORDS_GAP * unit - CAP_HEIGHT * size / 2), size)


def caption_color(timing: Timing) -> Color:
    return PALE if not timing.words else ON_TIME if timing.is_on_time else OFF_TIME


def gauge(level: Level, timing: Timing, now: float | None = None) -> Sign:
    """`now` is the time of a pulse that is on its way."""
    unit, track = bench_unit(level.size), (-_HALF_TRACK - 0.14 + 0j, _HALF_TRACK + 0j)
    lines = [Line(track, _HEIGHT + 0.03, SLATE), Line(track, _HEIGHT, DARK)]
    lines += moved(_CLOCK, track[0] - 0.015)
    lines.append(Line((-_HALF_TRACK + 0.02, _HALF_TRACK), 0.014, SLATE))
    lines += [
        Line((x - 0.1j, x + 0.1j), 0.045, mixed(DARK, ON_TIME, 0.17)) for x in np.linspace(-0.13, 0.13, 9).tolist()
    ]
    for way in (-1, 1):
        bracket = tuple(
            way * (_HALF_WINDOW + x) + y for x, y in ((-0.03, 0.12j), (0.01, 0.12j), (0.01, -0.12j), (-0.03, -0.12j))
        )
        lines.append(Line(bracket, 0.02, mixed(DARK, ON_TIME, 0.8)))
    bins = np.floor(_places(timing.times, timing.window, unit) / _BIN).astype(int)
    numbers, group = np.unique(bins, return_inverse=True)
    powers = np.bincount(group, timing.powers)
    for number, power in zip(numbers.tolist(), powers.tolist(), strict=True):
        if power > 0.01 * powers.max() or (power and abs(number + 0.5) * _BIN < _HALF_WINDOW):
            x, half = (number + 0.5) * _BIN, 0.095j * (power / powers.max()) ** 0.6
            ink = ON_TIME if abs(x) < _HALF_WINDOW else OFF_TIME
            lines.append(Line((x - half, x + half), 0.05 if len(numbers) < 4 else _BIN, ink))
    if now is not None:
        x = float(_places(np.array([now]), timing.window, unit)[0])
        lines.append(Line((x - 0.15j, x + 0.15j), 0.02, PALE))
    return Sign(gauge_place(level, timing.disc)[0], moved(lines, 0.07))


def _places(times: Floats, window: tuple[float, float], unit: float) -> Floats:
    """To scale within the window. Outside it the scale shrinks, so that any miss fits."""
    nearest = times.clip(*window)
    inside = 0.999 * (2 * nearest - window[0] - window[1]) / ((window[1] - window[0]) or 1)
    miss = (times - nearest) / (_HALF_MISS * unit)
    outside = _HALF_WINDOW + _BIN + (_HALF_TRACK - _HALF_WINDOW - _BIN) * abs(miss) / (1 + abs(miss))
    return np.asarray(np.where(miss == 0, inside * _HALF_WINDOW, np.sign(miss) * outside))


_CLOCK = Line.disc(0.09, MUTED), Line.disc(0.072, DARK), Line((0.048j, 0j, 0.036 - 0.015j), 0.018, MUTED)
