"""Draws a level's parts: scenery, lasers, pivots, placed pieces and hints. It caches their meshes."""

import functools
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from game.geometry.shapes.outline import Point
from game.puzzle.model import bodies
from game.puzzle.model.bodies import Body
from game.puzzle.model.components import Laser, Optic
from game.puzzle.model.level import Level
from game.puzzle.rules.moves import aimables, angle_of
from game.render.camera.camera import bench_unit
from game.render.gl.device import Device
from game.render.picture import Handle, Picture
from game.render.scene.models import IN_PLACE, Model, ModelRenderer, Placed, Pose
from game.render.scene.part_geometry import (
    PartGeometry,
    body_geometry,
    body_style,
    circle,
    detector_geometry,
    laser_geometry,
    sight_line,
    zone_geometry,
)
from game.styles.palette import ACCENT, DANGER, PALE, mixed
from game.styles.solid import FILLED_WALL, GHOST, PIN, REGION, TABLE, SolidStyle, highlight

_PIN_RADIUS = 0.045


@dataclass(frozen=True)
class _Group:
    """Bodies of one style, as a cache key. It compares by parts, so an edit rebuilds only what it changed."""

    optics: tuple[Optic, ...]
    bodies: tuple[Body, ...] = field(compare=False)


class Movable(NamedTuple):
    """A laser, a pivot or a placed piece, with all that decides how it looks."""

    part: Laser | Optic
    pose: Pose
    unit: float
    held: bool
    hovered: bool
    illegal: bool


def movables(picture: Picture) -> list[Movable]:
    level, state, unit = picture.level, picture.state, bench_unit(picture.level.size)

    def movable(handle: Handle, part: Laser | Optic, at: Point, angle: float) -> Movable:
        pose, held = Pose((at[0] / unit, at[1] / unit), angle), handle == picture.held
        return Movable(part, pose, unit, held, handle == picture.hovered, held and picture.illegal)

    return [
        *(movable(name, part, part.at, angle_of(level, state, name)) for name, part in aimables(level).items()),
        *(
            movable(index, _part_named(level, each.piece), each.at, each.angle)
            for index, each in enumerate(state.placed)
        ),
    ]


class BenchRenderer:
    def __init__(self, device: Device) -> None:
        self._device, self.models = device, ModelRenderer(device)
        self._group_models = functools.lru_cache(128)(self._make_group_models)
        self._part_models = functools.lru_cache(2048)(self._make_part_models)
        self._ring = functools.lru_cache(8)(lambda radius: Model(device, PartGeometry(PIN, rims=[circle(radius)])))
        self._level: Level | None = None
        self._markings: list[Placed] = []
        self._scenery: list[Placed] = []
        self.walls: tuple[list[Body], list[Model]] = [], []
        """The filled walls of the level last drawn, for `WallMask`."""

    def draw_scenery(self, level: Level) -> None:
        if level is not self._level:
            self._load(level)
        self.models.bodies(self._markings)
        self.models.shadows(self._scenery)
        self._device.test_depth(True)
        self.models.bodies(self._scenery)

    def draw_movables(self, movables: list[Movable]) -> None:
        modelled = [(movable, self._part_models(movable.part, movable.unit)) for movable in movables]
        placed = [(model, movable.pose) for movable, models in modelled for model in models]
        self.models.shadows(placed)
        for movable, models in modelled:
            if movable.part.turn or (isinstance(movable.part, Optic) and movable.part.tray):
                self._draw_highlight(movable, models[0])
        self.models.bodies(placed)
        for movable, models in modelled:
            if isinstance(movable.part, Optic) and not movable.part.tray:
                self.models.strokes(self._ring(_PIN_RADIUS).edges, PIN.strokes, movable.pose, models[0].style.top)

    def draw_hints(self, picture: Picture) -> None:
        unit = bench_unit(picture.level.size)
        if picture.region:
            (x, y), radius = picture.region
            self.models.strokes(self._ring(radius / unit).edges, REGION, Pose((x / unit, y / unit)), 0)
        for ghost in picture.ghosts:
            part = ghost.optic if isinstance(ghost, Body) else _part_named(picture.level, ghost.piece)
            pose = Pose((ghost.at[0] / unit, ghost.at[1] / unit), ghost.angle)
            self.models.strokes(self._part_models(part, unit)[0].outline, GHOST, pose, 0)
            if isinstance(part, Laser):
                self.models.strokes(self._sight_line.edges, GHOST, pose, 0)

    @functools.cached_property
    def _sight_line(self) -> Model:
        return Model(self._device, sight_line())

    def _draw_highlight(self, movable: Movable, model: Model) -> None:
        strength = 1.0 if movable.held else 0.6 if movable.hovered else 0.0
        color = DANGER if movable.illegal else mixed(ACCENT, PALE, 0.25 * strength)
        accent = highlight(color, strength, model.filled, model.style.clearance)
        self.models.strokes(model.outline, accent, movable.pose, TABLE)

    def _load(self, level: Level) -> None:
        unit = bench_unit(level.size)
        groups: dict[SolidStyle, list[Body]] = defaultdict(list)
        for body in bodies.scenery(level):
            groups[body_style(body).solid()].append(body)
        models = {
            style: self._group_models(_Group(tuple(body.optic for body in group), tuple(group)), level.size)
            for style, group in groups.items()
        }
        self._scenery = [(model, IN_PLACE) for group in models.values() for model in group]
        self.walls = groups.get(FILLED_WALL, []), models.get(FILLED_WALL, [])
        markings = (
            zone_geometry(level.zone, unit, level.size),
            detector_geometry(level.detector, unit),
        )
        self._markings = [(Model(self._device, geometry), IN_PLACE) for geometry in markings]
        self._level = level

    def _make_group_models(self, group: _Group, size: Point) -> list[Model]:
        return [Model(self._device, geometry) for geometry in body_geometry(group.bodies, bench_unit(size), size)]

    def _make_part_models(self, part: Laser | Optic, unit: float) -> list[Model]:
        """About the part's own origin."""
        if isinstance(part, Laser):
            return [Model(self._device, geometry) for geometry in laser_geometry(part, unit)]
        body = Body(part, (0, 0), 0, part.outline())
        return [Model(self._device, geometry) for geometry in body_geometry([body], unit)]


def _part_named(level: Level, name: str) -> Laser | Optic:
    return bodies.components(level)[name]
