"""The models of a level: its scenery, and what the player moves."""

import functools
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from game.geometry.shapes.outline import Point
from game.puzzle.model import bodies
from game.puzzle.model.bodies import Body
from game.puzzle.model.level import Level
from game.puzzle.model.parts import Laser, Optic
from game.puzzle.rules.moves import aimables, angle_of
from game.render.camera.camera import bench_unit
from game.render.gl.device import Device
from game.render.picture import Handle, Picture
from game.render.scene import part_geometry
from game.render.scene.models import IN_PLACE, Model, ModelRenderer, Placed, Pose
from game.render.scene.part_geometry import PartGeometry
from game.styles import solid as solid_styles
from game.styles.palette import ACCENT, DANGER, PALE, mixed
from game.styles.solid import TABLE, SolidStyle

_PIN = 0.045


@dataclass(frozen=True)
class _Group:
    """Bodies that look alike. It equals any group of equal parts, so an edit rebuilds only what it changed."""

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
        *(movable(index, _named(level, each.piece), each.at, each.angle) for index, each in enumerate(state.placed)),
    ]


class BenchRenderer:
    def __init__(self, stage: Device) -> None:
        self._stage, self.modeller = stage, ModelRenderer(stage)
        self._group_models = functools.lru_cache(128)(self._make_group_models)
        self._part_models = functools.lru_cache(2048)(self._make_part_models)
        self._ring = functools.lru_cache(8)(
            lambda radius: Model(stage, PartGeometry(solid_styles.PIN, rims=[part_geometry.circle(radius)]))
        )
        self._level: Level | None = None
        self._markings: list[Placed] = []
        self._scenery: list[Placed] = []
        self.walls: tuple[list[Body], list[Model]] = [], []
        """The filled walls of the level whose scenery was last drawn."""

    def draw_scenery(self, level: Level) -> None:
        if level is not self._level:
            self._load(level)
        self.modeller.bodies(self._markings)
        self.modeller.shadows(self._scenery)
        self._stage.test_depth(True)
        self.modeller.bodies(self._scenery)

    def draw_movables(self, things: list[Movable]) -> None:
        modelled = [(thing, self._part_models(thing.part, thing.unit)) for thing in things]
        placed = [(model, thing.pose) for thing, models in modelled for model in models]
        self.modeller.shadows(placed)
        for thing, models in modelled:
            if thing.part.turn or (isinstance(thing.part, Optic) and thing.part.tray):
                self._draw_grip(thing, models[0])
        self.modeller.bodies(placed)
        for thing, models in modelled:
            if isinstance(thing.part, Optic) and not thing.part.tray:
                self.modeller.strokes(self._ring(_PIN).edges, solid_styles.PIN.strokes, thing.pose, models[0].look.top)

    def draw_hints(self, picture: Picture) -> None:
        unit = bench_unit(picture.level.size)
        if picture.region:
            (x, y), radius = picture.region
            self.modeller.strokes(self._ring(radius / unit).edges, solid_styles.REGION, Pose((x / unit, y / unit)), 0)
        for ghost in picture.ghosts:
            part = ghost.optic if isinstance(ghost, Body) else _named(picture.level, ghost.piece)
            pose = Pose((ghost.at[0] / unit, ghost.at[1] / unit), ghost.angle)
            self.modeller.strokes(self._part_models(part, unit)[0].outline, solid_styles.GHOST, pose, 0)
            if isinstance(part, Laser):
                self.modeller.strokes(self._sight_line.edges, solid_styles.GHOST, pose, 0)

    @functools.cached_property
    def _sight_line(self) -> Model:
        return Model(self._stage, part_geometry.sight_line())

    def _draw_grip(self, thing: Movable, model: Model) -> None:
        strength = 1.0 if thing.held else 0.6 if thing.hovered else 0.0
        color = DANGER if thing.illegal else mixed(ACCENT, PALE, 0.25 * strength)
        accent = solid_styles.grip(color, strength, model.filled, model.look.clearance)
        self.modeller.strokes(model.outline, accent, thing.pose, TABLE)

    def _load(self, level: Level) -> None:
        unit = bench_unit(level.size)
        groups: dict[SolidStyle, list[Body]] = defaultdict(list)
        for body in bodies.scenery(level):
            groups[part_geometry.body_look(body)].append(body)
        models = {
            look: self._group_models(_Group(tuple(body.optic for body in group), tuple(group)), level.size)
            for look, group in groups.items()
        }
        self._scenery = [(model, IN_PLACE) for group in models.values() for model in group]
        self.walls = groups.get(solid_styles.FILLED_WALL, []), models.get(solid_styles.FILLED_WALL, [])
        markings = (
            part_geometry.zone_geometry(level.zone, unit, level.size),
            part_geometry.detector_geometry(level.detector, unit),
        )
        self._markings = [(Model(self._stage, figure), IN_PLACE) for figure in markings]
        self._level = level

    def _make_group_models(self, group: _Group, size: Point) -> list[Model]:
        return [
            Model(self._stage, figure) for figure in part_geometry.body_geometry(group.bodies, bench_unit(size), size)
        ]

    def _make_part_models(self, part: Laser | Optic, unit: float) -> list[Model]:
        """About the part's own origin."""
        if isinstance(part, Laser):
            return [Model(self._stage, figure) for figure in part_geometry.laser_geometry(part, unit)]
        body = Body(part, (0, 0), 0, part.outline())
        return [Model(self._stage, figure) for figure in part_geometry.body_geometry([body], unit)]


def _named(level: Level, name: str) -> Laser | Optic:
    optics = bodies.movable_optics(level)
    return optics[name][0] if name in optics else aimables(level)[name]
