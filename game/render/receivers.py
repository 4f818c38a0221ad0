"""Targets, sensors, gates and gems: dials on the table, and crystals that rise from them as the view tilts."""

import functools

from game.geometry.outline import heading
from game.optics.color import Color, band_wavelengths, beam_color
from game.optics.spectrum import COLORS
from game.puzzle.parts import Receiver, Target
from game.render import crystal, solids
from game.render.camera import Camera
from game.render.gl import Mesh
from game.render.looks import TABLE, Material
from game.render.models import Modeller, Pose
from game.render.palette import GEM, PALE, Glyph, glyph_of, mixed
from game.render.picture import Picture
from game.render.stage import Blend, Stage

# The kinds of receiver.glsl.
_TARGET, _GATE, _SENSOR, _GEM = range(4)
_SENSOR_GREY: Color = (0.6, 0.64, 0.72)
_SMALLEST = 0.07
_TALLEST = 0.4
_FLASH_SECONDS = 0.5


class Receivers:
    def __init__(self, stage: Stage, modeller: Modeller) -> None:
        self._stage, self._modeller = stage, modeller
        self._solid = functools.lru_cache(32)(self._make_solid)

    def draw_dials(self, picture: Picture, camera: Camera) -> None:
        rows = []
        for receiver in _receivers(picture):
            kind, (color, glyph) = _kind(receiver), _paint(receiver)
            fill, met = picture.fills.get(receiver.id, 0), receiver.id in picture.met
            # Full and yet not content: it has too much.
            status = fill, met and kind != _SENSOR, fill >= 1 and not met
            whole = 1 if kind == _GATE else (1 - camera.tilt) * (not _is_shattered(picture, receiver))
            rows.append((*_spot(receiver, camera), kind, *color, glyph, *status, whole, *_rules(receiver)))
        self._stage.draw("receiver", self._stage.quads(rows))

    def draw_crystals(self, picture: Picture, camera: Camera) -> None:
        for number, receiver in enumerate(_receivers(picture)):
            (x, y, radius), kind, (color, _) = _spot(receiver, camera), _kind(receiver), _paint(receiver)
            size, fill = min(radius, _TALLEST), picture.fills.get(receiver.id, 0)
            if picture.won is not None and _is_shattered(picture, receiver):
                self._draw_shards(Pose((x, y), 77 * number, TABLE, size), color, picture.won)
            elif camera.tilt:
                angle = 25 * number + 12 if kind != _GATE else 0
                pose = Pose((x, y), angle, TABLE, (radius if kind == _GATE else size) * camera.tilt)
                glowing = 0.1 * fill if kind == _SENSOR else 0.25 * fill + 0.3 * (receiver.id in picture.met)
                self._modeller.solid(self._solid(kind, color), pose, opaque=True, glowing=glowing)

    def draw_signs(self, picture: Picture, camera: Camera) -> None:
        """Tilted, a crystal hides its dial's glyph, so the glyph floats above it."""
        if camera.tilt:
            rows = [
                (x, y, TABLE + 2.9 * min(radius, _TALLEST) + 0.14, 0.085 * camera.tilt, *mixed(color, PALE, 0.3), glyph)
                for receiver in _receivers(picture)
                if _kind(receiver) in (_TARGET, _GEM) and not _is_shattered(picture, receiver)
                for (x, y, radius), (color, glyph) in [(_spot(receiver, camera), _paint(receiver))]
            ]
            self._stage.draw("badge", self._stage.quads(rows))
        if picture.won is not None and picture.won < _FLASH_SECONDS:
            left = 1 - picture.won / _FLASH_SECONDS
            flashes = [
                (*_spot(receiver, camera)[:2], 0, 2.2 - 1.2 * left, *(2 * left**2 * c for c in _paint(receiver)[0]), 1)
                for receiver in _receivers(picture)
                if _is_shattered(picture, receiver)
            ]
            self._stage.draw("spark", self._stage.quads(flashes), Blend.SCREEN, drift=0)

    def _draw_shards(self, pose: Pose, color: Color, seconds: float) -> None:
        shards = solids.faceted(crystal.shattered(seconds), Material(mixed(color, PALE, 0.15), gloss=1))
        cooling = max(1 - seconds / crystal.SECONDS, 0)
        self._modeller.solid(self._stage.triangles(shards), pose, opaque=True, glowing=0.15 + 0.6 * cooling)

    def _make_solid(self, kind: int, color: Color) -> Mesh:
        shape = {_TARGET: crystal.whole, _GEM: crystal.gem, _SENSOR: crystal.stud, _GATE: crystal.posts}[kind]()
        return self._stage.triangles(solids.faceted(shape, Material(mixed((0, 0, 0), color, 0.62), gloss=1)))


def _receivers(picture: Picture) -> tuple[Receiver, ...]:
    return *picture.level.target, *picture.level.gem


def _kind(receiver: Receiver) -> int:
    if not isinstance(receiver, Target):
        return _GEM
    return _SENSOR if receiver.is_sensor else _GATE if receiver.through else _TARGET


def _is_shattered(picture: Picture, receiver: Receiver) -> bool:
    return picture.won is not None and _kind(receiver) == _TARGET


def _spot(receiver: Receiver, camera: Camera) -> tuple[float, float, float]:
    radius = max(receiver.radius / camera.unit, _SMALLEST / camera.zoom)
    return receiver.at[0] / camera.unit, receiver.at[1] / camera.unit, radius


@functools.lru_cache(1024)
def _paint(receiver: Receiver) -> tuple[Color, Glyph]:
    if receiver.color:
        wavelengths: tuple[float, ...] = (COLORS[receiver.color].wavelength,)
    elif receiver.band:
        wavelengths = band_wavelengths(receiver.band)
    else:
        return {_GEM: GEM, _SENSOR: _SENSOR_GREY}.get(_kind(receiver), PALE), Glyph.NONE
    return beam_color(*wavelengths), glyph_of(*wavelengths)


def _rules(receiver: Receiver) -> tuple[float, float, float, float]:
    if not isinstance(receiver, Target):
        return 0, 0, 0, 0
    facing = (0, 0) if receiver.facing is None else heading(receiver.facing)
    return *facing, receiver.order, receiver.below is not None and not receiver.is_sensor
