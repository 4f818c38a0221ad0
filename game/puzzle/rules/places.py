"""Words that tell like things apart by where they stand, such as "left" and "upper right"."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.geometry.shapes.outline import Point

# Two points look level with each other if their gap is within both of these shares: of their gap along the other
# axis, and of the whole group's extent.
_SLOPE = 1 / 4
_SPREAD = 1 / 8


class _Axis(NamedTuple):
    column: int
    """Which coordinate it reads."""
    sign: int
    first: str
    last: str
    start: str
    band: str

    def word(self, number: int, count: int) -> str | None:
        """None if there are too many for words."""
        few = {1: [""], 2: [self.first, self.last], 3: [self.first, "middle", self.last]}
        return few[count][number] if count in few else None


_ACROSS = _Axis(0, 1, "left", "right", "left", "column")
_DOWN = _Axis(1, -1, "upper", "lower", "top", "row")


def place_names(points: Sequence[Point]) -> list[tuple[int, str]]:
    """Each point's index in reading order, with a pattern such as "upper right {}".

    Points that neither columns nor rows tell apart are named by their coordinates.
    """
    width, height = (max(values) - min(values) for values in zip(*points, strict=True))
    everything, extent = range(len(points)), max(width, height)
    axes = (_ACROSS, _DOWN) if width >= height else (_DOWN, _ACROSS)
    for main, other in axes, axes[::-1]:
        bands = [_bands(points, band, other, extent) for band in _bands(points, everything, main, extent)]
        if sum(map(len, bands)) == len(points):
            is_line = len(bands) == len(points)
            return [
                (index, _pattern(main, (number, len(bands)), other, (place, len(band)), is_line))
                for number, band in enumerate(bands)
                for place, (index,) in enumerate(band)
            ]
    return [
        (index, "{{}} at {:g}, {:g}".format(*points[index])) for index in sorted(everything, key=points.__getitem__)
    ]


def _bands(points: Sequence[Point], indices: Sequence[int], axis: _Axis, extent: float) -> list[list[int]]:
    """The indices in order along an axis, with those that look level in one list."""
    ordered = sorted(indices, key=lambda index: axis.sign * points[index][axis.column])
    bands = [ordered[:1]]
    for before, index in pairwise(ordered):
        gaps = [abs(a - b) for a, b in zip(points[before], points[index], strict=True)]
        if gaps[axis.column] > min(_SLOPE * gaps[1 - axis.column], _SPREAD * extent):
            bands.append([])
        bands[-1].append(index)
    return bands


def _pattern(main: _Axis, band: tuple[int, int], other: _Axis, place: tuple[int, int], is_line: bool) -> str:
    """`band` and `place` are each a number and a count: along the main axis, and within that band."""
    outer, inner = main.word(*band), other.word(*place)
    words = " ".join(filter(None, (outer, inner) if main is _DOWN else (inner, outer)))
    pattern = f"{words.replace('middle middle', 'centre')} {{}}".lstrip()
    if inner is None:
        pattern += f" {place[0] + 1} from the {other.start}"
    if outer is None:
        pattern += f" {band[0] + 1} from the {main.start}" if is_line else f" in {main.band} {band[0] + 1}"
    return pattern
