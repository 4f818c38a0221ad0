"""How far each number of a winning play can be off and still win."""

from dataclasses import dataclass

import numpy as np

from game.geometry.footprint import ROUNDING
from game.geometry.outline import Floats
from game.puzzle.bodies import movables, scenery
from game.puzzle.level import Level
from game.puzzle.snap import grid_unit
from game.puzzle.state import State
from game.solver.arrays import cross
from game.solver.guesses import flat_faces
from game.solver.plays import Plays

LEAST_DEGREES = 0.5
LEAST_UNITS = 0.05
# Samples for each threshold's width, and how many such widths are looked at on each side.
_SAMPLES, _WIDTHS = 10, 3


@dataclass(frozen=True)
class Slack:
    what: str
    is_angle: bool
    width: float
    """Of the unbroken range of winning values around the play's own."""
    least: float
    """The width that forgives."""
    snaps: bool
    """Whether the game's snapping finds the play's value."""

    @property
    def share(self) -> float:
        return self.width / self.least

    @property
    def forgives(self) -> bool:
        return self.snaps or self.share > 1 - 1e-9

    def __str__(self) -> str:
        width = f"{self.width:.3g}{'°' if self.is_angle else ''}{' or more' if self.share > _WIDTHS - 1e-9 else ''}"
        return f"{self.what} wins across {width}"


def slacks(level: Level, state: State) -> list[Slack]:
    """One for each aim, and for each placed piece's angle, x and y. A flush piece can only slide along its face."""
    plays = Plays(level)
    row = plays.row(state)
    axes = np.eye(len(row))
    on_step = np.abs(np.round(row / plays.steps) * plays.steps - row) < 1e-9
    found = [_slack(plays, row, f"the aim of {plays.aimed[c]}", axes[c], on_step[c]) for c in plays.controls]
    for number, slot in enumerate(plays.placed(row)):
        x, y, angle = plays.columns(slot)
        name = plays.describe(row, slot)
        if (along := _flush_face(level, plays.state(row), number)) is not None:
            found.append(_slack(plays, row, f"the slide of {name}", along @ axes[[x, y]], False))
            continue
        columns = {"x": x, "y": y} | ({"angle": angle} if plays.span[angle] else {})
        found += [_slack(plays, row, f"the {word} of {name}", axes[c], on_step[c]) for word, c in columns.items()]
    return found


def _slack(plays: Plays, row: Floats, what: str, direction: Floats, snaps: bool) -> Slack:
    is_angle = bool(direction[plays.is_angle].any())
    least = LEAST_DEGREES if is_angle else LEAST_UNITS * grid_unit(max(plays.level.size))
    spacing, reach = least / _SAMPLES, _SAMPLES * _WIDTHS
    rows = row + spacing * np.arange(-reach, reach + 1)[:, None] * direction
    holds = plays.legal_wins(rows)
    steps = sum(int(side.cumprod().sum()) for side in (holds[reach + 1 :], holds[reach - 1 :: -1]))
    return Slack(what, is_angle, min(steps, reach) * spacing, least, bool(snaps))


def _flush_face(level: Level, state: State, number: int) -> Floats | None:
    """The direction of a face along which a placed piece lies against something, if it does."""
    bodies = list(movables(level, state))
    piece = bodies.pop(len(level.pivots) + number)
    hosts = np.vstack([np.zeros((0, 2, 2)), *(flat_faces(body.outline) for body in (*scenery(level), *bodies))])
    tolerance = ROUNDING * max(level.size)
    for start, end in flat_faces(piece.outline):
        length = np.linalg.norm(end - start)
        along: Floats = (end - start) / length
        in_line = (np.abs(cross(along, hosts - start)) < tolerance).all(axis=1)
        extent = ((hosts[in_line] - start) @ along).clip(0, length)
        if (np.ptp(extent, axis=1) > tolerance).any():
            return along
    return None
