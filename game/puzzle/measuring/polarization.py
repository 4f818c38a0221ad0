"""Polarisation as a player sees it: the ellipse of a beam, where along the light to show it, and each part's axis."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats, Indices, Point
from game.optics.polarization import Stokes
from game.puzzle.model.bodies import axis_of, dial_turn, local_shapes, posed_components, scenery
from game.puzzle.model.components import Optic
from game.puzzle.model.kinds.dials import Polarizing, has_dial, reduced
from game.puzzle.model.kinds.ray_optics import Splitter
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.phrases import percent
from game.puzzle.model.state import Setting, State
from game.puzzle.rules.holes import board_holes

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

Chain = NDArray[np.complex128]

_MOST_PARTS, _MOST_SAMPLES, _MOST_LEGS = 200, 80, 240
_FAINTEST = 0.02
"""As a share of its ray's power. Fainter light gets no sample."""
_STRAY = 0.1
"""Glass that reflects less than this share of a beam makes a stray reflection, which gets no sample either."""
_MIDDLE_COLOR = 550
_NEGLIGIBLE = 0.005
# As shares of the field's size.
_SPACING, _LEAST_LEG, _CLEARANCE, _SAME_BEAM = 1 / 5, 1 / 40, 1 / 44, 1 / 20
_FROM_PARTS = 1 / 30
"""A glyph keeps this far from the ends of its leg, so that it does not hide what stands there."""
_SHIFTS = [steps / 90 for steps in (0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5)]
_ALIKE = 0.1


class Ellipse(NamedTuple):
    """The figure that the field draws, for someone who looks into the beam."""

    degree: float
    """The share of the power that is polarised."""
    angle: float
    """Of the long axis, in degrees anticlockwise from s."""
    ratio: float
    """Of the short axis to the long. It is positive for right-handed light."""

    @classmethod
    def of(cls, q: float, u: float, v: float) -> Self:
        degree = math.hypot(q, u, v)
        ratio = math.tan(math.atan2(v, math.hypot(q, u)) / 2)
        return cls(min(degree, 1), reduced(math.degrees(math.atan2(u, q)) / 2), ratio)

    @property
    def words(self) -> str:
        """
        >>> Ellipse.of(0, 0.5, 0).words, Ellipse.of(0, 0, -1).words
        ('50% linear at 45°', 'left circular')
        """
        if self.degree < _NEGLIGIBLE:
            return "unpolarised"
        hand, angle = "right" if self.ratio > 0 else "left", reduced(round(self.angle, 1))
        if abs(self.ratio) < _NEGLIGIBLE:
            shape = {0.0: "all s", 90.0: "all p"}.get(angle) if self.degree > 1 - _NEGLIGIBLE else None
            shape = shape or f"linear at {angle:g}°"
        elif abs(self.ratio) > 1 - _NEGLIGIBLE:
            shape = f"{hand} circular"
        else:
            shape = f"{hand} elliptical at {angle:g}°, 1 : {abs(self.ratio):.2f}"
        return shape if self.degree > 1 - _NEGLIGIBLE else f"{percent(round(self.degree, 2))} {shape}"


def shares_words(stokes: Stokes) -> str:
    s = round(100 * stokes.s_share)
    return f"{s}% s, {100 - s}% p"


class AxisMark(NamedTuple):
    """A polariser, waveplate or polarising splitter on the field."""

    optic: Optic
    handle: str | int | None
    """As in `Posed`. None for scenery and for a member of another part."""
    at: Point
    """Its upper end."""
    axis: float
    side: int
    """−1 if the first light to meet it comes from behind, and otherwise 1."""

    @property
    def seen(self) -> float:
        """The axis for that light, which is how it compares with the beam's own angle."""
        return reduced(self.side * self.axis)


@per_level
def depends_on_polarization(level: Level) -> bool:
    return bool(_chains(level)) or any(disc.polarization is not None for disc in level.discs)


def axis_marks(level: Level, state: State, on: Setting, light: "Light | None") -> list[AxisMark]:
    chains, found = _chains(level), list[tuple[Optic, str | int | None, Chain, float]]()
    if not chains:
        return []
    for part, at, angle, is_present, handle in posed_components(level, state, on):
        for optic, _ in local_shapes(level)[part.id] if is_present else ():
            for local in chains.get(optic.id, [])[: 1 if has_dial(optic) else None]:
                chain = local * np.exp(1j * math.radians(angle)) + complex(*at)
                turn = dial_turn(part, axis_of(level, state, handle, on))
                found.append((optic, handle if optic is part else None, chain, turn))
    found += [(optic, None, chain, 0) for optic in _marked_scenery(level) for chain in chains[optic.id]]
    marks = []
    for optic, owner, chain, turn in found[:_MOST_PARTS]:
        # The slant keeps the choice of end away from the angles that pieces usually have.
        top = complex(chain[np.argmax(chain.imag + 0.35 * chain.real)])
        side = _side(optic, chain, light) if light else 1
        marks.append(AxisMark(optic, owner, (top.real, top.imag), turned_axis(optic, turn), side))
    return marks


def has_axis(optic: Optic) -> bool:
    return isinstance(optic, Polarizing) or (isinstance(optic, Splitter) and optic.reflects is not None)


def turned_axis(optic: Optic, turn: float) -> float:
    return optic.own_axis + turn if isinstance(optic, Polarizing) else 90.0 * (getattr(optic, "reflects", "") == "p")


@per_level
def _marked_scenery(level: Level) -> list[Optic]:
    return [body.optic for body in scenery(level) if has_axis(body.optic)]


@per_level
def _chains(level: Level) -> dict[str, list[Chain]]:
    """For each optic with an axis, its chains: on the field for scenery, and otherwise about its owner's origin."""
    shapes = [(body.optic, body.outline) for body in scenery(level)]
    shapes += [shape for each in local_shapes(level).values() for shape in each]
    return {
        optic.id: [
            np.asarray(chain @ (1, 1j), complex) for chain in outline.polylines(outline.extent / 100)[:_MOST_PARTS]
        ]
        for optic, outline in shapes
        if has_axis(optic)
    }


def _side(optic: Optic, chain: Chain, light: "Light") -> int:
    body = next(number for number, part in enumerate(light.parts) if part.id == optic.id)
    rows = np.flatnonzero(light.struck == body)
    rows = rows[np.argsort(light.distance[rows] + light.length[rows], kind="stable")[:_MOST_LEGS]]
    starts, ends = light.segments[rows].view(complex).T
    sides = np.diff(chain)
    offsets = (ends[:, None] - chain[:-1]) / np.where(sides == 0, 1, sides)
    gaps = abs(offsets - offsets.real.clip(0, 1)) * np.where(sides == 0, np.inf, abs(sides))
    # Copies of a piece are one part to the tracer, so the leg must also end on this chain.
    for leg in np.flatnonzero(gaps.min(axis=1, initial=np.inf) < 0.02 * abs(sides).sum())[:1]:
        return -1 if ((ends[leg] - starts[leg]) / sides[gaps[leg].argmin()]).imag > 0 else 1
    return 1


class _Sample(NamedTuple):
    row: int
    at: complex
    way: complex
    stokes: list[float]
    emitter: int

    def says(self, other: "_Sample", size: float) -> bool:
        """Whether it already shows the other's light, near there."""
        apart, turn = abs(self.at - other.at) / size, self.way - other.way
        is_same_light = self.emitter == other.emitter and apart < 0.8 * _SPACING
        is_same_line = apart < _SAME_BEAM and max(abs(turn.real), abs(turn.imag)) < _ALIKE
        return (is_same_light or is_same_line) and all(
            abs(own - others) < _ALIKE for own, others in zip(self.stokes, other.stokes, strict=True)
        )


def sample_beams(light: "Light", shown: Flags, taken: list[Point]) -> list[tuple[int, Point]]:
    """Legs, each with a point on it, spread along the bright light and clear of each other and of `taken`.

    The same light is not shown twice nearby. On a board they lie between the holes if they can.
    """
    size, rows = max(light.level.size), _leading_legs(light, shown)
    places, samples = [complex(*point) for point in taken], list[_Sample]()
    holes, clearance = board_holes(light.level).view(complex).ravel(), _CLEARANCE * size
    columns = rows, light.segments[rows].view(complex), light.stokes[rows], light.emitter[rows]
    for row, (start, end), stokes, emitter in zip(*(column.tolist() for column in columns), strict=True):
        length = abs(end - start)
        way, count = (end - start) / length, max(round(length / (_SPACING * size)), 1)
        margin = min(_FROM_PARTS * size, 0.45 * length)
        for middle in ((number + 0.5) * length / count for number in range(count)):
            wanted = _Sample(row, start + way * middle, way, stokes, emitter)
            if len(samples) == _MOST_SAMPLES or any(sample.says(wanted, size) for sample in samples):
                continue
            alongs = (middle + size * shift for shift in _SHIFTS)
            points = (start + way * along for along in alongs if margin < along < length - margin)
            clear = (point for point in points if all(abs(point - place) > clearance for place in places))
            if (point := _between_holes(clear, holes, clearance)) is not None:
                places.append(point)
                samples.append(wanted._replace(at=point))
    return [(sample.row, (sample.at.real, sample.at.imag)) for sample in samples]


def _between_holes(points: Iterable[complex], holes: Chain, clearance: float) -> complex | None:
    """The first that is clear of them, or else the first."""
    first = None
    for point in points:
        if not len(holes) or abs(holes - point).min() >= clearance:
            return point
        first = point if first is None else first
    return first


def _leading_legs(light: "Light", shown: Flags) -> Indices:
    """The brightest first. A laser's middle ray stands for all, and one leg for each stretch of short ones."""
    size, firsts = max(light.level.size), np.flatnonzero(light.parent < 0)
    rays = np.zeros(len(light.level.laser), int)
    np.maximum.at(rays, light.laser[firsts], light.ray[firsts] + 1)
    share: Floats = light.power / light.power[firsts][np.cumsum(light.parent < 0) - 1]
    starts, ends = (each // (_SPACING * size / 2) for each in (light.distance, light.distance + light.length))
    has_room = (light.length > _LEAST_LEG * size) | (starts != ends)
    is_stray = (light.power < _STRAY * light.power[light.parent]) & (light.parent >= 0)
    is_stray &= np.array([part.kind in ("glass", "fiber") for part in light.parts] + [False])[
        light.struck[light.parent]
    ]
    is_bright = shown & has_room & (share >= _FAINTEST) & (light.sum_before(is_stray) + is_stray == 0)
    # Light that the middle ray misses, as past the edge of a splitter, is shown by some other ray.
    off_middle = abs(light.ray - rays[light.laser] // 2)
    rows = np.flatnonzero(is_bright)
    rows = rows[np.lexsort((abs(light.wavelength[rows] - _MIDDLE_COLOR), off_middle[rows]))]
    if rays.max(initial=0) > 1 or len(firsts) > light.emitter.max(initial=0) + 1:
        keys = light.route[rows] + math.pi * light.emitter[rows]
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        launched = np.cumsum(light.parent < 0)[rows]
        rows = rows[launched == launched[first][group]]
    return rows[np.lexsort((rows, -share[rows].round(2)))[:_MOST_LEGS]]
