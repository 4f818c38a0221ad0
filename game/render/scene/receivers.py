"""Targets, sensors, gates and gems: dials on the table, and crystals that rise from them as the view tilts."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.optics.color import Color, beam_color
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.receivers import Receiver, Target
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device
from game.render.gl.mesh import Mesh
from game.render.picture import Picture
from game.render.scene import crystal, solids
from game.render.scene.models import ModelRenderer, Pose
from game.styles.palette import DANGER, GEM, PALE, Glyph, glyph_of, mixed
from game.styles.solid import TABLE, Material, bench_unit

# The kinds of receiver.glsl.
_TARGET, _GATE, _SENSOR, _GEM = range(4)
_SENSOR_GREY: Color = (0.6, 0.64, 0.72)
_SMALLEST = 0.07
_TALLEST = 0.45
_FLASH_SECONDS = 0.5
# The golden angle, so that no two crystals scatter the same way.
_TURN_APART = 2.4


class Dial(NamedTuple):
    """How one receiver is drawn, in bench units."""

    at: Point
    radius: float
    kind: int
    color: Color
    glyph: Glyph
    fill: float
    lit: bool
    overloaded: bool
    """It gets more power than its upper limit."""
    shattered: bool
    rules: tuple[float, float, float, float]
    """The direction that it faces, its place in the order, and whether it has an upper limit."""

    @property
    def size(self) -> float:
        """The scale of its solid."""
        return self.radius if self.kind == _GATE else min(self.radius, _TALLEST)

    @property
    def top(self) -> float:
        """The height of its badge. A gate's clears the walls that it may stand between."""
        return _TALLEST if self.kind == _GATE else TABLE + 2.9 * self.size


def dials(picture: Picture, camera: Camera, light_color: Callable[[Point, float, bool], Color | None]) -> list[Dial]:
    """`light_color` gives that of the light in a disc, which may stop it. A target that takes any fills with it."""
    found = []
    for receiver, at, radius, kind, color, glyph, rules in _fixed_looks(picture.level):
        fill, met = picture.fills.get(receiver.id, 0), receiver.id in picture.met
        if fill and glyph == Glyph.NONE and kind in (_TARGET, _GATE):
            color = mixed(color, light_color(at, radius, kind == _TARGET) or color, 0.75 * fill)
        overloaded = isinstance(receiver, Target) and receiver.below is not None and fill >= 1 and not met
        status = fill, met and kind != _SENSOR, overloaded, picture.won is not None and kind == _TARGET
        found.append(Dial(at, max(radius, _SMALLEST / camera.zoom), kind, color, glyph, *status, rules))
    return found


@per_level
def _fixed_looks(
    level: Level,
) -> list[tuple[Receiver, Point, float, int, Color, Glyph, tuple[float, float, float, float]]]:
    unit = bench_unit(level.size)
    return [
        (
            each,
            (each.at[0] / unit, each.at[1] / unit),
            each.radius / unit,
            _kind(each),
            *_color_and_glyph(each),
            _rules(each),
        )
        for each in level.receivers
    ]


class ReceiverRenderer:
    def __init__(self, device: Device, models: ModelRenderer) -> None:
        self._device, self._models = device, models
        self._solid = functools.cache(self._make_solid)
        self._quads = functools.lru_cache(4)(device.quads)
        self._shards = functools.lru_cache(16)(self._make_shards)

    def draw(self, dials: list[Dial], camera: Camera, won: float | None) -> None:
        tilt = camera.tilt
        quads = self._quads(tuple([_row(dial, tilt) for dial in dials]))
        if any(dial.lit or dial.overloaded for dial in dials):
            self._device.draw("receiver AURA", quads)
        self._device.draw("receiver", quads)
        if not tilt and won is None:
            return
        for number, dial in enumerate(dials):
            if won is not None and won < crystal.SECONDS and dial.shattered:
                shards = self._shards(dial, number * _TURN_APART, camera.bench_size, won)
                pose, heat = Pose(dial.at, 0, TABLE, dial.size), max(1 - won / crystal.REST_SECONDS, 0)
                self._models.solid(shards, pose, opaque=True, glowing=0.4 + 0.35 * heat)
            elif tilt and not dial.shattered:
                pose = Pose(dial.at, 0 if dial.kind == _GATE else 25 * number + 12, TABLE, dial.size * tilt)
                tint = _polished(DANGER if dial.overloaded else dial.color).color
                glowing = 0.22 * (dial.kind != _SENSOR) + 0.24 * dial.fill + 0.16 * dial.lit
                self._models.solid(self._solid(dial.kind), pose, opaque=True, glowing=glowing, tint=tint)

    def draw_badges(self, dials: list[Dial], tilt: float, won: float | None) -> None:
        """Draws the flash of a win, and when tilted a badge above each dial, whose own glyph a solid may hide."""
        if tilt:
            badges = tuple(
                (*dial.at, dial.top + 0.14, 0.085 * tilt, *mixed(dial.color, PALE, 0.3), dial.glyph)
                for dial in dials
                if not dial.shattered
            )
            self._device.draw("badge", self._quads(badges))
        if won is not None and (left := 1 - won / _FLASH_SECONDS) > 0:
            shattered = [dial for dial in dials if dial.shattered]
            flashes = [(*dial.at, 0, 2.2 - 1.2 * left, *np.multiply(dial.color, 2 * left**2), 1) for dial in shattered]
            self._device.draw("spark", self._device.quads(flashes), Blend.SCREEN, drift=0)

    def _make_shards(self, dial: Dial, turn: float, table: Point, seconds: float) -> Mesh:
        (x, y), size = dial.at, dial.size
        near, far = (-x / size, -y / size), ((table[0] - x) / size, (table[1] - y) / size)
        shards = crystal.shattered(seconds, near, far, turn)
        return self._device.triangles(solids.faceted(shards, _polished(dial.color)))

    def _make_solid(self, kind: int) -> Mesh:
        shape = {_TARGET: crystal.whole, _GEM: crystal.gem, _SENSOR: crystal.stud, _GATE: crystal.posts}[kind]()
        return self._device.triangles(solids.faceted(shape, Material((1, 1, 1), gloss=1)))


def _polished(color: Color) -> Material:
    return Material(mixed((0.04, 0.04, 0.06), color, 0.56), gloss=1)


def _row(dial: Dial, tilt: float) -> tuple[float, ...]:
    """As receiver.glsl reads it. The flat crystal fades out as the view tilts and the solid one rises."""
    drawn = 1 if dial.kind == _GATE else (1 - tilt) * (not dial.shattered)
    status = dial.fill, dial.lit, dial.overloaded, drawn
    return *dial.at, dial.radius, dial.kind, *dial.color, dial.glyph, *status, *dial.rules


def _kind(receiver: Receiver) -> int:
    if not isinstance(receiver, Target):
        return _GEM
    return _SENSOR if receiver.is_sensor else _GATE if receiver.through else _TARGET


def _color_and_glyph(receiver: Receiver) -> tuple[Color, Glyph]:
    if not receiver.tint:
        return {_GEM: GEM, _SENSOR: _SENSOR_GREY}.get(_kind(receiver), PALE), Glyph.NONE
    return beam_color(*receiver.tint), Glyph.STAR if receiver.colors else glyph_of(*receiver.tint)


def _rules(receiver: Receiver) -> tuple[float, float, float, float]:
    if not isinstance(receiver, Target):
        return 0, 0, 0, 0
    x, y = (0.0, 0.0) if receiver.facing is None else unit_vector(receiver.facing)
    return x, y, receiver.order, receiver.below is not None and not receiver.is_sensor
