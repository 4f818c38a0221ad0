"""Draws a level's parts: scenery, lasers, pivots, placed pieces and hints. It caches their meshes."""

import functools
from collections import defaultdict
from dataclasses import dataclass, field

from game.geometry.shapes.outline import Point
from game.puzzle.model import bodies
from game.puzzle.model.bodies import Body
from game.puzzle.model.components import Laser, Optic
from game.puzzle.model.level import Level
from game.render.gl.device import Device
from game.render.picture import Picture
from game.render.scene.markings import marking_models
from game.render.scene.models import IN_PLACE, Model, ModelRenderer, Placed, Pose
from game.render.scene.movables import Movable, slid
from game.render.scene.part_geometry import (
    PartGeometry,
    body_geometry,
    body_style,
    circle,
    detector_geometry,
    laser_geometry,
    sight_line,
    switch_geometry,
    zone_geometry,
)
from game.styles.markings.board import placing_markings
from game.styles.markings.silhouettes import Assembly, assembly, own_outline, struts
from game.styles.palette import ACCENT, DANGER, PALE, mixed
from game.styles.scale import housing_scale
from game.styles.solid import FILLED_WALL, GHOST, PIN, POST, REGION, TABLE, SolidStyle, bench_unit, highlight

_PIN_RADIUS = 0.045


@dataclass(frozen=True)
class _Group:
    """Bodies of one style, as a cache key. It compares by parts, so an edit rebuilds only what it changed."""

    optics: tuple[Optic, ...]
    bodies: tuple[Body, ...] = field(compare=False)


class BenchRenderer:
    def __init__(self, device: Device) -> None:
        self._device, self.models = device, ModelRenderer(device)
        self._group_models = functools.lru_cache(128)(self._make_group_models)
        self._part_models = functools.lru_cache(2048)(self._make_part_models)
        self._ring = functools.lru_cache(8)(lambda radius: Model(device, PartGeometry(PIN, rims=[circle(radius)])))
        self._post = functools.lru_cache(8)(
            lambda radius: Model(device, PartGeometry(POST, polygons=[[circle(radius)]]))
        )
        self._struts = functools.lru_cache(256)(lambda parts, unit: marking_models(device, struts(parts, unit)))
        self._placing: list[Model] = []
        self._level: Level | None = None
        self._markings: list[Placed] = []
        self._scenery: list[Placed] = []
        self.walls: tuple[list[Body], list[Model]] = [], []
        """The filled walls of the level last drawn, for `WallMask`."""

    def draw_scenery(self, level: Level) -> None:
        if level is not self._level:
            self._load(level)
        self.models.bodies(self._markings)
        self.models.markings(self._placing)
        self.models.shadows(self._scenery)
        self._device.test_depth(True)
        self.models.bodies(self._scenery)

    def draw_movables(self, movables: list[Movable]) -> None:
        if not movables:
            return
        placed: list[Placed] = []
        for movable in movables:
            on_table = movable.pose.on_table
            if len(movable.assembly) > 1:
                self.models.markings(self._struts(movable.assembly, movable.unit), on_table)
            if movable.post:
                placed.append((self._post(movable.post), on_table))
            for part in movable.assembly if movable.presence else ():
                models = self._part_models(part, movable.unit, movable.presence, movable.housing)
                placed += [(model, movable.pose) for model in models]
        self.models.shadows(placed)
        for movable in movables:
            for part in movable.assembly if movable.part.turn or movable.part.tray else ():
                self._draw_highlight(movable, self._part_models(part, movable.unit, 1, movable.housing)[0])
        self.models.bodies(placed)
        for movable in movables:
            if isinstance(movable.part, Optic) and movable.part.is_pivot:
                top = self._part_models(movable.part, movable.unit, 1, movable.housing)[0].style.top
                self.models.strokes(self._ring(_PIN_RADIUS).edges, PIN.strokes, movable.pose, top)

    def draw_hints(self, picture: Picture) -> None:
        unit = bench_unit(picture.level.size)
        if picture.region:
            (x, y), radius = picture.region
            self.models.strokes(self._ring(radius / unit).edges, REGION, Pose((x / unit, y / unit)), 0)
        for ghost in picture.ghosts:
            level, pose = picture.level, Pose((ghost.at[0] / unit, ghost.at[1] / unit), ghost.angle)
            if isinstance(ghost, Body):  # Its pose is its own, even if it is part of another.
                parts: Assembly = (ghost.optic.model_copy(update={"part_of": None}),)
            else:
                parts = assembly(level, bodies.components(level)[ghost.piece])
            self.models.markings(self._struts(parts, unit), pose)
            for part in parts:
                self.models.strokes(self._part_models(part, unit, 1, housing_scale(level))[0].outline, GHOST, pose, 0)
            if isinstance(parts[0], Laser):
                self.models.strokes(self._sight_line.edges, GHOST, pose, 0)

    @functools.cached_property
    def _sight_line(self) -> Model:
        return Model(self._device, sight_line())

    def _draw_highlight(self, movable: Movable, model: Model) -> None:
        strength = 1.0 if movable.held else 0.6 if movable.hovered else 0.0
        color = DANGER if movable.illegal else mixed(ACCENT, PALE, 0.25 * strength)
        accent = highlight(color, strength, model.filled, model.style.clearance)
        self.models.strokes(model.outline, accent, movable.pose.on_table, TABLE)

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
        self._scenery.append((Model(self._device, switch_geometry(level.switch, unit)), IN_PLACE))
        self.walls = groups.get(FILLED_WALL, []), models.get(FILLED_WALL, [])
        markings = (
            zone_geometry(() if level.board else level.zone, unit, level.size),
            detector_geometry(level.detector, unit),
        )
        self._markings = [(Model(self._device, geometry), IN_PLACE) for geometry in markings]
        self._placing = marking_models(self._device, placing_markings(level))
        self._level = level

    def _make_group_models(self, group: _Group, size: Point) -> list[Model]:
        return [Model(self._device, geometry) for geometry in body_geometry(group.bodies, bench_unit(size), size)]

    def _make_part_models(self, part: Laser | Optic, unit: float, presence: float, housing: float) -> list[Model]:
        """About the origin of the component that it is, or is part of."""
        if isinstance(part, Laser):
            return [Model(self._device, geometry) for geometry in laser_geometry(part, unit, housing)]
        outline = own_outline(part)
        if presence < 1:
            # A squeezed circle is no ball.
            part, outline = part.model_copy(update={"circle": None}), slid(outline, presence)
        return [Model(self._device, geometry) for geometry in body_geometry([Body(part, (0, 0), 0, outline)], unit)]
