"""The moves that lead from a position to a win, and how a hint shows one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.puzzle.model.bodies import components, mounted_dials
from game.puzzle.model.components import Laser
from game.puzzle.model.kinds.dials import dial_center, has_dial, reduced
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.dials import may_dial_to
from game.puzzle.rules.goal_text import piece_name
from game.puzzle.rules.moves import Aim, Dial, MoveError, Place, Remove, Shift, aimables, angle_of, apply
from game.puzzle.rules.solids import movable_solids, posed_pieces, posed_pivots
from game.puzzle.rules.symmetry import Figures
from game.puzzle.rules.turns import shortest_turn
from game.puzzle.simulate.batch import preview_run

HintedMove = Aim | Place | Shift | Dial | Remove

# As shares of the field's size.
_REGION_RADIUS = 1 / 14
_TOUCHING = 1e-4

_ONLY_TURN = "Turn this one next.", "Turn it to match the ghost."
_ONLY_DIAL = "Turn this one's dial next.", "Turn its dial to match the ghost."


@dataclass(frozen=True)
class Hint:
    text: str
    region: tuple[Point, float] | None = None
    """The centre and radius of a disc to look at."""
    move: HintedMove | None = None
    """A legal next move, to show as a ghost."""


def hint_of(level: Level, state: State, goal: State, move: HintedMove, step: int) -> Hint:
    """Step 2 or 3 for a move towards the goal."""
    about_region, about_ghost = _hint_texts(level, state, move)
    region = _region(level, state, goal, move)
    return Hint(about_region, region) if step == 2 else Hint(about_ghost, region, move)


def legal_moves_towards(level: Level, state: State, goal: State) -> Iterator[HintedMove]:
    return (move for move in _moves_towards(level, state, goal) if _is_legal(level, state, move))


def _moves_towards(level: Level, state: State, goal: State) -> Iterator[HintedMove]:
    """What is left to do, in the order in which the goal's light meets it."""
    misplaced = [index for index, placed in enumerate(state.placed) if placed not in goal.placed]
    aims = {
        name: Aim(name, angle_of(level, goal, name))
        for name in aimables(level)
        if angle_of(level, goal, name) != angle_of(level, state, name)
    }
    yield from (aims[laser.id] for laser in level.laser if laser.id in aims)

    lights = preview_run(level, goal, most_rays=7)
    ends = shapely.points(np.vstack([light.segments[:, 2:] for light in lights]))
    # Sorts by the step of the run, and then by the surfaces met before.
    times = np.concatenate([step * (level.max_bounces + 1.0) + light.depth for step, light in enumerate(lights)])
    solids = [*posed_pivots(level, goal), *posed_pieces(level, goal)]
    met_at = [
        -1
        if isinstance(solid.part, Laser)
        else times[shapely.dwithin(solid.shape, ends, _TOUCHING * max(level.size))].min(initial=np.inf)
        for solid in solids
    ]
    for number in np.argsort(met_at, kind="stable").tolist():
        name = solids[number].part.id
        if name in aims:
            yield aims[name]
        elif number >= len(level.pivots) and (wanted := goal.placed[number - len(level.pivots)]) not in state.placed:
            alike = [index for index in misplaced if state.placed[index].piece == name]
            nearest = min(alike, key=lambda index: math.dist(state.placed[index].at, wanted.at), default=None)
            if nearest is None:
                yield Place(name, wanted.at, wanted.angle, wanted.axis)
            elif (axis := _axis_to_match(level, state.placed[nearest], wanted)) is None:
                yield Shift(nearest, wanted.at, wanted.angle)
            else:
                yield Dial(nearest, axis)
    yield from (aims[dial.id] for dial in mounted_dials(level) if dial.id in aims)
    yield from map(Remove, misplaced)


def _axis_to_match(level: Level, placed: Placement, wanted: Placement) -> float | None:
    """The axis with which a piece acts as the wanted one, if its dial alone can do that. From behind it is mirrored."""
    part = components(level)[placed.piece]
    if not has_dial(part) or placed.at != wanted.at:
        return None
    axis = part.own_axis if wanted.axis is None else wanted.axis
    if placed.angle == wanted.angle:
        return axis
    figures = Figures(level)
    is_mirrored = figures.identify(part, [wanted.angle], axis) == figures.identify(part, [placed.angle], -axis)
    return reduced(-axis) if level.board and is_mirrored and may_dial_to(level, part, -axis) else None


def _is_legal(level: Level, state: State, move: HintedMove) -> bool:
    try:
        apply(level, state, move)
    except MoveError:
        return False
    return True


def _hint_texts(level: Level, state: State, move: HintedMove) -> tuple[str, str]:
    """What to say with the region, and with the ghost."""
    match move:
        case Aim(name) if isinstance(aimables(level)[name], Laser):
            return "Aim somewhere in here.", "Aim along the ghost."
        case Aim(name) if has_dial(aimables(level)[name]):
            return _ONLY_DIAL
        case Dial():
            return _ONLY_DIAL
        case Aim():
            return _ONLY_TURN
        case Shift(index, at) if math.dist(at, state.placed[index].at) <= _TOUCHING * max(level.size):
            return _ONLY_TURN
        case Place(piece, _, angle, axis):
            name, turns = f"“{piece_name(piece)}” piece", shortest_turn(movable_solids(level)[piece].angle, angle)
            what = " and ".join(["it"] * bool(turns) + ["its dial"] * (axis is not None))
            then = f", and turn {what} to match" if what else ""
            return f"The {name} belongs somewhere in here.", f"Put the {name} where the ghost is{then}."
        case Shift():
            return "One of your pieces would do better in here.", "Move your piece to match the ghost."
        case Remove():
            return "Something in here is in the way.", "Put this piece back in the tray."


def _region(level: Level, state: State, goal: State, move: HintedMove) -> tuple[Point, float]:
    """A disc that holds the place, off its centre so that it does not give the place away."""
    radius = _REGION_RADIUS * max(level.size)
    match move:
        case Remove(index) | Dial(index):
            return state.placed[index].at, radius
        case Aim(name):
            part = aimables(level)[name]
            if not isinstance(part, Laser):
                return (dial_center(part, part.at, part.angle) if has_dial(part) else part.at), radius
            x, y = _first_hit(level, goal, part)
        case Place(at=(x, y)) | Shift(at=(x, y)):
            pass
    # A hash of the place gives the direction, so that asking again shows the same disc.
    aside_x, aside_y = unit_vector(1000 * (x + y) / radius)
    return (x + aside_x * radius / 2, y + aside_y * radius / 2), radius


def _first_hit(level: Level, goal: State, laser: Laser) -> Point:
    """Where its first leg ends, in the first step in which it shines."""
    for light in preview_run(level, goal, most_rays=1):
        for x, y in light.segments[(light.parent < 0) & (light.laser == level.laser.index(laser)), 2:].tolist():
            return x, y
    return laser.at
