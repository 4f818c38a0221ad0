"""Aims a mirror by dragging the beam that leaves it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.app.play.input.mouse import DragOptions, Turn
from game.app.play.input.picking import Draggable, draggables
from game.app.play.session import PlaySession
from game.app.play.tools.visible import Visible
from game.geometry.shapes.outline import Floats, Outline, Point
from game.puzzle.dragging.snap_grid import snap_angle
from game.puzzle.measuring.aiming import Reflections, reflection_before
from game.puzzle.measuring.probe import leg_near
from game.puzzle.model.bodies import local_shapes
from game.puzzle.model.kinds.ray_optics import Mirror, Splitter
from game.render.camera.camera import Camera

# In points.
_BEAM_REACH = 7
_SNAP_DISTANCE = 5

_ON_SURFACE = 1e-3
"""As a share of the field's size: a piece's footprint only approximates its curves."""
_MOST_TRIED = 64


@dataclass
class BeamTurn(Turn):
    reflections: Reflections
    pointer: Point

    def follow(self, camera: Camera, pixel: Point, options: DragOptions) -> None:
        self.pointer = camera.to_field(pixel)
        self.wanted = self.reflections.angle_towards(self.pointer, self.drag.angle)
        is_near_step = self.reflections.miss(self.pointer, snap_angle(self.wanted)) * camera.scale < _SNAP_DISTANCE
        self.drag.turn_to(self.wanted, fine=options.geared or not (options.snap and is_near_step), lift=options.lift)


class BeamGrip(NamedTuple):
    """A point of a beam, and the mirror that it has come from."""

    at: Point
    item: Draggable
    optic: Mirror | Splitter
    outline: Outline
    incident: Floats

    def reflections(self) -> Reflections:
        return Reflections(self.item.part, self.optic, self.outline, self.item.at, self.incident)

    def take(self, session: PlaySession, camera: Camera) -> BeamTurn:
        item = self.item
        return BeamTurn(
            item.take(session.state), item.at, item.dial(camera), 0, item.angle, self.reflections(), self.at
        )


def beam_grip(session: PlaySession, visible: Visible, camera: Camera, pixel: Point) -> BeamGrip | None:
    """The beam under a pixel. There is none in a prediction level, where it would do the predicting."""
    items = [item for item in draggables(session) if _reflectors(visible, item)]
    if visible.light is None or visible.level.prediction or not items:
        return None
    if not (found := leg_near(visible.light, camera.to_field(pixel), _BEAM_REACH / camera.scale)):
        return None
    rows = reflection_before(visible.light, found[0])
    return next((grip for item in items if (grip := _grip(visible, item, rows, found[1]))), None)


def aim_at(session: PlaySession, visible: Visible, item: Draggable | None, point: Point) -> None:
    """Turns the item so that the brightest beam that leaves it goes through a point."""
    if visible.level.prediction or (light := visible.light) is None:
        session.refuse("In a prediction level, the aiming is left to you.")
        return
    optics = [optic for optic, _ in _reflectors(visible, item)] if item else []
    bodies = [index for index, part in enumerate(light.parts) if any(part is optic for optic in optics)]
    leaving = np.flatnonzero((light.parent >= 0) & np.isin(light.struck[light.parent], bodies))
    for row in leaving[np.argsort(-light.power[leaving], kind="stable")][:_MOST_TRIED].tolist():
        if item and (grip := _grip(visible, item, reflection_before(light, row), point)):
            drag = item.take(session.state)
            drag.turn_to(grip.reflections().angle_towards(point, item.angle), fine=True)
            if move := drag.drop():
                session.do(move)
                session.cue("place")
            return
    session.refuse("First choose a mirror that turns, and that a beam meets.")


def _reflectors(visible: Visible, item: Draggable) -> list[tuple[Mirror | Splitter, Outline]]:
    """Its mirrors and splitters, if it is on the field at an angle that the player sets."""
    pose = item.handle, item.at, item.angle
    if not item.turns or pose not in ((posed.handle, posed.at, posed.angle) for posed in visible.components):
        return []
    shapes = local_shapes(visible.level)[item.part.id]
    return [(optic, outline) for optic, outline in shapes if isinstance(optic, Mirror | Splitter)]


def _grip(visible: Visible, item: Draggable, rows: list[int], at: Point) -> BeamGrip | None:
    """`rows` are from `reflection_before`. Light that has met the item earlier would not keep still as it turns."""
    if not rows or (light := visible.light) is None:
        return None
    shapes = local_shapes(visible.level)[item.part.id]

    def meets(row: int) -> bool:
        x, y = light.segments[row, 2:].tolist()
        is_its_kind = light.struck[row] >= 0 and any(light.parts[light.struck[row]] is optic for optic, _ in shapes)
        return is_its_kind and item.distance((x, y)) < _ON_SURFACE * max(visible.level.size)

    if not meets(rows[0]) or any(map(meets, rows[1:])):
        return None
    struck = light.parts[light.struck[rows[0]]]
    optic, outline = next(shape for shape in _reflectors(visible, item) if shape[0] is struck)
    return BeamGrip(at, item, optic, outline, light.segments[rows[0]])
