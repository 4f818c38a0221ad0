"""Tolerance analysis: how far each angle and position of a winning play can be off and still win."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import shapely

from game.geometry.collision.footprint import ROUNDING
from game.geometry.shapes.outline import Floats
from game.puzzle.dragging.snap_grid import grid_unit
from game.puzzle.model.bodies import bodies_of, posed_components, scenery
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.solver.plays import PlaySpace
from game.solver.search.mutations import flat_faces
from game.solver.vectors import cross

LEAST_DEGREES = 0.5
LEAST_UNITS = 0.05
# Samples per required width, and how many required widths are sampled on each side.
_SAMPLES, _WIDTHS = 10, 3


@dataclass(frozen=True)
class Tolerance:
    what: str
    is_angle: bool
    width: float
    """The width of the unbroken range of winning values around the play's own."""
    least: float
    """The width that is required."""

    @property
    def share(self) -> float:
        return self.width / self.least

    @property
    def forgives(self) -> bool:
        return self.share > 1 - 1e-9

    def __str__(self) -> str:
        width = f"{self.width:.3g}{'°' if self.is_angle else ''}{' or more' if self.share > _WIDTHS - 1e-9 else ''}"
        return f"{self.what} wins across {width}"


def tolerances(level: Level, state: State) -> list[Tolerance]:
    """One for each aim and each placed piece's angle, axis, x and y, unless it is on a snap step.

    Dragging snaps to flush contact too, so a flush piece is measured only along its face, and one on a rail
    along that. On a board everything is on a step.
    """
    if level.board:
        return []
    plays = PlaySpace(level)
    row = plays.row(state)
    axes = np.eye(len(row))
    is_free = (plays.span > 0) & (np.abs(np.round(row / plays.steps) * plays.steps - row) > 1e-9)
    is_free[list(plays.board_steps)] = False
    directions = [(f"the aim of {plays.aimed[column]}", axes[column]) for column in plays.controls if is_free[column]]
    for number, slot in enumerate(plays.placed(row)):
        columns, name = plays.columns(slot), plays.describe(row, slot)
        directions += [(f"the axis of {name}", axes[each]) for each in plays.all_columns(slot)[3:] if is_free[each]]
        along: Floats | None
        if rail := plays.slots[slot].rail:
            along = _along_rail(np.array(rail), row[columns[:2]])
            directions += [(f"the angle of {name}", axes[columns[2]])] * int(is_free[columns[2]])
        else:
            along = _flush_face(level, plays.state(row), number) if is_free[columns].any() else None
        if along is None:
            words = zip(("x", "y", "angle"), columns, strict=True)
            directions += [(f"the {word} of {name}", axes[column]) for word, column in words if is_free[column]]
        elif is_free[columns[:2]][np.abs(along) > 1e-9].any():
            directions.append((f"the slide of {name}", along @ axes[columns[:2]]))
    return [_tolerance(plays, row, what, direction) for what, direction in directions]


def _tolerance(plays: PlaySpace, row: Floats, what: str, direction: Floats) -> Tolerance:
    is_angle = bool(direction[plays.is_angle].any())
    least = LEAST_DEGREES if is_angle else LEAST_UNITS * grid_unit(max(plays.level.size))
    spacing, reach = least / _SAMPLES, _SAMPLES * _WIDTHS
    holds = plays.legal_wins(plays.constrained(row + spacing * np.arange(-reach, reach + 1)[:, None] * direction))
    steps = sum(int(side.cumprod().sum()) for side in (holds[reach + 1 :], holds[reach - 1 :: -1]))
    return Tolerance(what, is_angle, min(steps, reach) * spacing, least)


def _along_rail(rail: Floats, at: Floats) -> Floats:
    """The direction of the rail's stretch that is nearest to a point."""
    stretches = np.stack([rail[:-1], rail[1:]], axis=1)[np.diff(rail, axis=0).any(axis=1)]
    start, end = stretches[shapely.distance(shapely.linestrings(stretches), shapely.Point(at)).argmin()]
    return np.asarray((end - start) / np.linalg.norm(end - start))


def _flush_face(level: Level, state: State, number: int) -> Floats | None:
    """The direction of a face along which a placed piece lies against something, if it does."""
    bodies = {each.handle: bodies_of(level, each.part, each.at, each.angle) for each in posed_components(level, state)}
    faces = [face for body in bodies.pop(number) for face in flat_faces(body.outline)]
    rest = chain(scenery(level), *bodies.values())
    others = np.vstack([np.zeros((0, 2, 2)), *(flat_faces(body.outline) for body in rest)])
    tolerance = ROUNDING * max(level.size)
    for start, end in faces:
        length = np.linalg.norm(end - start)
        along: Floats = (end - start) / length
        in_line = (np.abs(cross(along, others - start)) < tolerance).all(axis=1)
        extent = ((others[in_line] - start) @ along).clip(0, length)
        if (np.ptp(extent, axis=1) > tolerance).any():
            return along
    return None
