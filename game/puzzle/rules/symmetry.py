"""Which poses of pieces, pivots and lasers light cannot tell apart."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from game.formulas.evaluate import evaluate
from game.geometry.collision.footprint import FLATTENING
from game.geometry.shapes.outline import WEIGHT, Outline
from game.optics.media import Grade
from game.optics.surfaces import Makeup
from game.puzzle.model.bodies import dial_turn, local_shapes
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.kinds.dials import Polarizing
from game.puzzle.model.kinds.media import D_LINE, Glass, grade_of
from game.puzzle.model.level import Level

_ROUNDING = 1e-10
"""As a share of the field's size: straight edges this near to each other are the same."""
_POSE_KEYS = {"id", "at", "angle", "aim", "turn", "tray", "rail", "when", "unless", "move"}

Segments = NDArray[np.complex128]
"""(n, 2): starts and ends."""


class _Drawing(NamedTuple):
    """A component as line segments, in a layer for each way of acting on light."""

    layers: dict[Hashable, Segments]
    tolerance: float


class Figures:
    """Numbers the components at their angles. Those that are the same but for a shift get one number."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._known: dict[Hashable, list[tuple[int, float, _Drawing]]] = defaultdict(list)
        self._centers: list[complex] = []

    def identify(self, part: Component, angles: list[float], axis: float | None = None) -> list[tuple[int, complex]]:
        """For each angle, the figure's number and its shift from the first of that number."""
        drawing, wiring = _drawing(self._level, part, dial_turn(part, axis)), _wiring(part)
        return [self._identify(drawing, wiring, angle) for angle in angles]

    def _identify(self, drawing: _Drawing, wiring: Hashable, angle: float) -> tuple[int, complex]:
        turned = {key: segments * np.exp(1j * np.radians(angle)) for key, segments in drawing.layers.items()}
        points = np.concatenate(list(turned.values())).ravel()
        low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
        center, tolerance = (low + high) / 2, drawing.tolerance
        centered = _Drawing({key: segments - center for key, segments in turned.items()}, tolerance)
        alike = self._known[wiring, frozenset(turned)]
        for number, width, other in alike:
            if (
                abs(width - (high - low).real) <= 2 * tolerance
                and _covers(other, centered)
                and _covers(centered, other)
            ):
                shift = center - self._centers[number]
                return number, shift if abs(shift) > 2 * tolerance else 0j
        alike.append((len(self._centers), (high - low).real, centered))
        self._centers.append(center)
        return len(self._centers) - 1, 0j


def _wiring(part: Component) -> Hashable:
    """How switches drive it. What is not in the tray is like nothing else."""
    wires = frozenset((key, frozenset(ids)) for key, ids in part.wires.items())
    return wires, None if part.tray else part.id


def _drawing(level: Level, part: Component, dial: float) -> _Drawing:
    scale, shapes = max(level.size), local_shapes(level)[part.id]
    is_curved = any(outline.edges[:, WEIGHT].any() for _, outline in shapes)
    tolerance = scale * (3 * FLATTENING if is_curved else _ROUNDING)
    layers: dict[Hashable, list[Segments]] = defaultdict(list)
    if isinstance(part, Laser):
        beam = tuple(part.model_dump(exclude=_POSE_KEYS | {"color", "wavelength"}).items())
        layers[beam, part.wavelengths].append(np.array([[0, scale]], dtype=complex))
        layers["origin"].append(np.array([[0, scale / 2]], dtype=complex))
    for optic, outline in shapes:
        (makeup, front), segments = _action(optic, dial), _segments(outline, FLATTENING * scale)
        if front:  # a second line, beside it, marks its front
            along = np.diff(segments)
            layers[makeup, "front"].append(segments + 4j * front * tolerance * along / abs(along))
        layers[makeup].append(segments)
        if grade := grade_of(optic):
            _add_grade(layers, optic, grade, outline)
        if outline.mouths:
            mouths = outline.edges[list(outline.mouths)]
            layers["mouths"].append(
                _segments(replace(outline, edges=mouths, chain_starts=tuple(range(len(mouths)))), 1)
            )
    return _Drawing({key: np.concatenate(parts) for key, parts in layers.items()}, tolerance)


def _add_grade(layers: dict[Hashable, list[Segments]], optic: Optic, grade: Grade, outline: Outline) -> None:
    """A formula is drawn as its values on spokes about its origin, in a layer for each value."""
    if grade.core or not isinstance(optic, Glass):
        layers["profile", grade.core and grade.core.profile].append(_segments(outline, outline.extent))
        return
    (x, y), angle = (optic.at, optic.angle) if optic.part_of else ((0, 0), 0)
    radii = abs(optic.single_outline().edges[:, :2] @ (1, 1j)).max() * np.array([0.23, 0.47, 0.69])
    spokes = np.outer(radii, np.exp(1j * np.radians(np.arange(0, 360, 15)))).ravel()
    place = {"x": spokes.real, "y": spokes.imag, "wavelength": np.array(D_LINE)}
    values = np.array([evaluate(each, place) for each in (grade.index, grade.absorption) if each]).round(9)
    for shift, turn in optic.frames:
        marks = complex(*shift) + np.outer(spokes, (1, 1.1)) * np.exp(1j * np.radians(turn))
        for mark, value in zip(complex(x, y) + marks * np.exp(1j * np.radians(angle)), values.T.tolist(), strict=True):
            layers[grade.index, grade.absorption, str(value)].append(mark[None])


def _action(optic: Optic, dial: float) -> tuple[Makeup, int]:
    """What it does to light, and the side from which: 1 the left of each edge, −1 the right, or 0 for both alike.

    From behind an axis is mirrored, so a negative axis is the positive one with its front on the other side.
    """
    if not isinstance(optic, Polarizing):
        makeup = optic.makeup()
        return makeup, int(makeup.surface.is_sided and not makeup.medium)
    half = optic.axis_period / 2
    axis = round((optic.own_axis + dial + half) % (2 * half) - half, 9)
    return optic.with_axis(abs(axis)).makeup(), int(np.sign(axis)) if abs(axis) < half else 0


def _segments(outline: Outline, tolerance: float) -> Segments:
    chains = [chain[:, 0] + 1j * chain[:, 1] for chain in outline.polylines(tolerance)]
    segments = np.concatenate([np.column_stack([chain[:-1], chain[1:]]) for chain in chains])
    return np.asarray(segments[segments[:, 0] != segments[:, 1]])


def _covers(one: _Drawing, other: _Drawing) -> bool:
    """Whether the ends and the middles of the other's segments all lie on the same layer of the one."""
    for key, segments in one.layers.items():
        lines = shapely.multilinestrings(np.stack([segments.real, segments.imag], axis=2))
        shapely.prepare(lines)
        points = np.r_[other.layers[key].ravel(), other.layers[key].mean(axis=1)]
        if not shapely.dwithin(lines, shapely.points(points.real, points.imag), one.tolerance).all():
            return False
    return True
