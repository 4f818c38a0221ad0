"""The models of a level: its scenery, and what the player moves."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import UnionType

from game.geometry.outline import Point
from game.puzzle import bodies
from game.puzzle.bodies import Body
from game.puzzle.level import Level
from game.puzzle.moves import aimables, angle_of
from game.puzzle.parts import Laser, Optic
from game.render import figures, looks
from game.render.camera import bench_unit
from game.render.figures import Figure
from game.render.looks import TABLE, Look
from game.render.models import IN_PLACE, Model, Modeller, Placed, Pose
from game.render.palette import ACCENT, DANGER, PALE, mixed
from game.render.picture import Handle, Picture
from game.render.stage import Stage

_PIN = 0.045


@dataclass(frozen=True)
class _Group:
    """Bodies that look alike. It equals any group of equal parts, so an edit rebuilds only what it changed."""

    optics: tuple[Optic, ...]
    bodies: tuple[Body, ...] = field(compare=False)


class Bench:
    def __init__(self, stage: Stage) -> None:
        self._stage, self.modeller = stage, Modeller(stage)
        self._group_models = functools.lru_cache(128)(self._make_group_models)
        self._part_models = functools.lru_cache(2048)(self._make_part_models)
        self._ring = functools.lru_cache(8)(
            lambda radius: Model(stage, Figure(looks.PIN, rims=[figures.circle(radius)]))
        )
        self._level: Level | None = None
        self._markings: list[Placed] = []
        self._scenery: list[Placed] = []

    def draw_scenery(self, level: Level) -> None:
        if level is not self._level:
            self._load(level)
        self.modeller.bodies(self._markings)
        self.modeller.shadows(self._scenery)
        self._stage.test_depth(True)
        self.modeller.bodies(self._scenery)

    def draw_movables(self, picture: Picture, kind: type | UnionType) -> None:
        unit = bench_unit(picture.level.size)
        things = [
            (handle, part, self._part_models(part, unit), Pose((at[0] / unit, at[1] / unit), angle))
            for handle, part, at, angle in _standing(picture)
            if isinstance(part, kind)
        ]
        placed = [(model, pose) for _, _, models, pose in things for model in models]
        self.modeller.shadows(placed)
        for handle, part, models, pose in things:
            if part.turn or (isinstance(part, Optic) and part.tray):
                self._draw_grip(picture, handle, models[0], pose)
        self.modeller.bodies(placed)
        for _, part, models, pose in things:
            if isinstance(part, Optic) and not part.tray:
                self.modeller.strokes(self._ring(_PIN).edges, looks.PIN.strokes, pose, models[0].look.top)

    def draw_hints(self, picture: Picture) -> None:
        unit = bench_unit(picture.level.size)
        if picture.region:
            (x, y), radius = picture.region
            self.modeller.strokes(self._ring(radius / unit).edges, looks.REGION, Pose((x / unit, y / unit)), 0)
        for ghost in picture.ghosts:
            part = ghost.optic if isinstance(ghost, Body) else _named(picture.level, ghost.piece)
            pose = Pose((ghost.at[0] / unit, ghost.at[1] / unit), ghost.angle)
            self.modeller.strokes(self._part_models(part, unit)[0].outline, looks.GHOST, pose, 0)
            if isinstance(part, Laser):
                self.modeller.strokes(self._sight_line.edges, looks.GHOST, pose, 0)

    @functools.cached_property
    def _sight_line(self) -> Model:
        return Model(self._stage, figures.sight_line())

    def _draw_grip(self, picture: Picture, handle: Handle, model: Model, pose: Pose) -> None:
        in_hand = handle == picture.held
        strength = 1.0 if in_hand else 0.6 if handle == picture.hovered else 0.0
        color = DANGER if in_hand and picture.illegal else mixed(ACCENT, PALE, 0.25 * strength)
        accent = looks.grip(color, strength, model.filled, model.look.clearance)
        self.modeller.strokes(model.outline, accent, pose, TABLE)

    def _load(self, level: Level) -> None:
        unit = bench_unit(level.size)
        groups: dict[Look, list[Body]] = defaultdict(list)
        for body in bodies.scenery(level):
            groups[figures.body_look(body)].append(body)
        self._scenery = [
            (model, IN_PLACE)
            for group in groups.values()
            for model in self._group_models(_Group(tuple(body.optic for body in group), tuple(group)), level.size)
        ]
        markings = figures.zone_figure(level.zone, unit, level.size), figures.detector_figure(level.detector, unit)
        self._markings = [(Model(self._stage, figure), IN_PLACE) for figure in markings]
        self._level = level

    def _make_group_models(self, group: _Group, size: Point) -> list[Model]:
        return [Model(self._stage, figure) for figure in figures.body_figures(group.bodies, bench_unit(size), size)]

    def _make_part_models(self, part: Laser | Optic, unit: float) -> list[Model]:
        """About the part's own origin."""
        if isinstance(part, Laser):
            return [Model(self._stage, figure) for figure in figures.laser_figures(part, unit)]
        body = Body(part, (0, 0), 0, part.outline())
        return [Model(self._stage, figure) for figure in figures.body_figures([body], unit)]


def _standing(picture: Picture) -> Iterator[tuple[Handle, Laser | Optic, Point, float]]:
    """Each laser, pivot and piece, with its handle, place and angle."""
    level, state = picture.level, picture.state
    for name, part in aimables(level).items():
        yield name, part, part.at, angle_of(level, state, name)
    for index, placed in enumerate(state.placed):
        yield index, _named(level, placed.piece), placed.at, placed.angle


def _named(level: Level, name: str) -> Laser | Optic:
    optics = bodies.movable_optics(level)
    return optics[name][0] if name in optics else aimables(level)[name]
