"""Images: where the rays of a bundle meet, or seem to come from when they are extended backwards."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics.color import WHITE
from game.optics.ended import Ended
from game.puzzle.simulate.drawn import first_legs

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

_Points = NDArray[np.complexfloating[Any, Any]]
_LEAST_SHARE = 0.15
"""Of its ray's power. Fainter legs are stray reflections."""
_MOST_LEGS, _MOST_BUNDLES, _MOST_DRAWN = 200_000, 24, 7
_BLUR = 0.06
"""Rays meet if they miss their nearest point by less than this share of the bundle's width."""
_FARTHEST = 4
"""In sizes of the field. Rays that meet farther away are parallel."""


class Bundle(NamedTuple):
    """Rays from one point that have met the same surfaces in the same ways."""

    virtual_rays: list[tuple[complex, complex]]
    """Some of them, each from the surface backwards. There are none if the rays converge."""
    image: complex | None

    @property
    def is_virtual(self) -> bool:
        return bool(self.virtual_rays)


def bundles(light: "Light") -> list[Bundle]:
    """Those with virtual rays or a real image, nearest to the lasers first."""
    if not len(rows := _leaving(light)):
        return []
    found = []
    edges = light.sum_before(np.sqrt(light.rows["edge"] + np.e + light.depth * np.pi)).round(9)
    for group in _grouped(light, rows, _origins(light, rows), light.wavelength[rows], light.route[rows]):
        whole = _bundle(light, group)
        # The faces of one mirror, as in a corner, each make an image of their own.
        faces = [_bundle(light, face) for face in _grouped(light, group, edges[group])] if whole.image is None else []
        found += faces if faces and all(face.image is not None for face in faces) else [whole]
    return [each for each in found if each.virtual_rays or each.image is not None][:_MOST_BUNDLES]


def _leaving(light: "Light") -> Indices:
    """Bright legs that a surface has turned, but for those on their way through glass."""
    before = light.parent
    turned = _is_turned(light.segments, light.segments[before])
    shows = (before >= 0) & (light.length > 0) & (light.power >= _LEAST_SHARE * light.power[first_legs(light)])
    shows &= (light.ended != Ended.CURVED) & (light.ended[before] != Ended.CURVED)
    shows &= (light.medium < 0) | (light.struck != light.medium) | (light.ended != Ended.SURFACE)
    is_white = np.array([laser.color == "white" for laser in light.level.laser], bool)[light.laser]
    shows &= ~is_white | (light.wavelength == WHITE[len(WHITE) // 2])
    # The ray through the middle of a lens is not turned, but belongs to the bundle.
    return np.flatnonzero(shows & np.isin(light.route, light.route[shows & turned]))[:_MOST_LEGS]


def _origins(light: "Light", rows: Indices) -> Floats:
    """A number for each leg's object. Narrow lasers on one point, as for a textbook's three rays, are one object."""
    starts = light.segments[first_legs(light)[rows], :2] / max(light.level.size)
    is_wide = np.array([laser.width > 0 for laser in light.level.laser])[light.laser[rows]]
    return np.where(is_wide, -1.0 - light.emitter[rows], starts.round(6) @ (1, np.pi))


def _grouped(light: "Light", rows: Indices, *keys: Floats) -> Iterator[Indices]:
    _, firsts, group = np.unique(np.column_stack(keys), axis=0, return_index=True, return_inverse=True)
    nearest = np.argsort(light.depth[rows[firsts]], kind="stable")[: 4 * _MOST_BUNDLES]
    return (rows[group.ravel() == number] for number in nearest)


def _bundle(light: "Light", rows: Indices) -> Bundle:
    starts, ways = light.segments[rows, :2] @ (1, 1j), _ways(light.segments[rows]) / light.length[rows]
    drawn = np.unique(np.linspace(0, len(rows) - 1, _MOST_DRAWN).round().astype(int))
    # With no image to stop at, a ray goes back as far as it has come, which is right for flat mirrors.
    back, point = light.distance[rows], None
    if len(rows) > 1:
        point = _nearest_point(starts, ways)
        if point is None or abs(point - starts[0]) > _FARTHEST * max(light.level.size):
            return Bundle([], None)
        offsets, width = (point - starts) / ways, abs(starts - starts.mean()).max() * 2
        if width < 1e-6 * max(light.level.size):  # a fan from one spot of a grating or diffuser
            return Bundle([], None)
        meets = np.sqrt(np.mean(offsets.imag**2)) <= _BLUR * width
        if offsets.real.mean() > 0:
            is_reached = np.mean(offsets.real <= 1.001 * light.length[rows]) > 0.5
            return Bundle([], point if meets and is_reached else None)
        back, point = (-offsets.real, point) if meets else (back, None)
    # Behind a ray that was not turned, the real one shows the way.
    before = light.parent[rows]
    real = np.minimum(light.length[before] * ~_is_turned(light.segments[rows], light.segments[before]), back)
    rays = zip((starts - ways * real)[drawn].tolist(), (starts - ways * back)[drawn].tolist(), strict=True)
    return Bundle(list(rays), point)


def _nearest_point(starts: _Points, ways: _Points) -> complex | None:
    """By least squares. None for parallel lines."""
    normals, offsets = np.column_stack([-ways.imag, ways.real]), ((starts - starts[0]) / ways).imag
    (x, y), _, rank, _ = np.linalg.lstsq(normals, offsets, rcond=1e-7)
    return complex(starts[0]) + complex(x, y) if rank == 2 else None


def _is_turned(segments: Floats, before: Floats) -> Flags:
    return np.asarray(abs(np.angle(_ways(segments) * _ways(before).conj())) > 1e-7)


def _ways(segments: Floats) -> _Points:
    return np.asarray((segments[:, 2:] - segments[:, :2]) @ (1, 1j))
