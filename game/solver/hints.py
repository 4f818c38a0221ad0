"""Hints in three steps: the idea, then a region, then a ghost. They continue from the player's position."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.goal_text import piece_name
from game.puzzle.rules.moves import Aim, MoveError, Place, Remove, Shift, aimables, angle_of, apply
from game.puzzle.rules.solids import movable_solids, posed_pieces, posed_pivots
from game.puzzle.rules.turns import shortest_turn
from game.puzzle.simulate.batch import preview_run
from game.solver.budget import Budget
from game.solver.plays import is_win, piece_par, stored_win
from game.solver.quality.tolerance import tolerances
from game.solver.search.random_search import search
from game.solver.solve import warm_up
from game.solver.trace_cost import scaled_traces

STEPS = 3
HintedMove = Aim | Place | Shift | Remove

# In traces of cost 1: to finish the player's own play, and to solve a level that has no stored solution.
_FINISHING_TRACES = 20_000
_SOLVING_TRACES = 150_000
# The time allowed for checking the stored solution, and again for the searches.
_MOST_SECONDS = 10
# As shares of the field's size.
_REGION_RADIUS = 1 / 14
_TOUCHING = 1e-4

_ONLY_TURN = "Turn this one next.", "Turn it to match the ghost."
_IDEA_FOR_ANY_LEVEL = "Work backwards: from where could light reach the target?"


@dataclass(frozen=True)
class Hint:
    text: str
    region: tuple[Point, float] | None = None
    """The centre and radius of a disc to look at."""
    move: HintedMove | None = None
    """A legal next move, to show as a ghost."""


def hint(level: Level, state: State, step: int, seconds: float = _MOST_SECONDS) -> Hint:
    """The hint of step 1, 2 or 3. For the same state, steps 2 and 3 describe the same move."""
    if step <= 1:
        return Hint(level.hint or _IDEA_FOR_ANY_LEVEL)
    with Budget().enforced() as deadline:
        found = _next_move(level, state, step, seconds)
    if found:
        return found
    if deadline.untraced:
        return Hint("This level's light takes too long to trace for a way on to be found.")
    return Hint("No way on was found from here. Try putting a piece back, or start again.")


def _next_move(level: Level, state: State, step: int, seconds: float) -> Hint | None:
    with Budget(seconds=seconds).enforced():
        if is_win(level, state):
            return Hint("That will do it. Fire!" if level.prediction else "That is it: this wins as it stands.")
        stored = stored_win(level)
        goal = stored and _keeping_players_moves(level, stored, state)
    if not goal or any(placed not in goal.placed for placed in state.placed):
        warm_up(level)
        goal = _searched_goal(level, state, goal, Budget(seconds=seconds))
    moves = _moves_towards(level, state, goal) if goal else ()
    move = next((move for move in moves if _is_legal(level, state, move)), None)
    if goal is None or move is None:
        return None
    about_region, about_ghost = _hint_texts(level, state, move)
    region = _region(level, state, goal, move)
    return Hint(about_region, region) if step == 2 else Hint(about_ghost, region, move)


def _searched_goal(level: Level, state: State, goal: State | None, budget: Budget) -> State | None:
    """A win that keeps as much as it can of what the player has done. `goal` is the one to fall back on."""
    with budget.enforced():
        if state.placed:
            finishing = budget.part(traces=scaled_traces(level, _FINISHING_TRACES))
            # The player's aims are left out. Otherwise following a hint about an aim would change the goal.
            own = search(level, finishing, most_pieces=piece_par(level), start=State(placed=state.placed))
            if own and all(tolerance.forgives for tolerance in tolerances(level, own)):
                goal = own
        goal = goal or search(level, budget.part(traces=scaled_traces(level, _SOLVING_TRACES)))
        return goal and _keeping_players_moves(level, goal, state)


def _keeping_players_moves(level: Level, goal: State, state: State) -> State:
    """The goal, with the player's own aims and pieces in place of its own wherever it still wins."""
    for name in aimables(level):
        trial = replace(goal, aims={**goal.aims, name: angle_of(level, state, name)})
        goal = trial if is_win(level, trial) else goal
    for placed in state.placed:
        for number, wanted in enumerate(goal.placed):
            if wanted.piece == placed.piece and wanted not in state.placed and placed not in goal.placed:
                trial = replace(goal, placed=(*goal.placed[:number], placed, *goal.placed[number + 1 :]))
                goal = trial if is_win(level, trial) else goal
    return goal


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
            yield Place(name, wanted.at, wanted.angle) if nearest is None else Shift(nearest, wanted.at, wanted.angle)
    yield from map(Remove, misplaced)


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
        case Aim():
            return _ONLY_TURN
        case Shift(index, at) if math.dist(at, state.placed[index].at) <= _TOUCHING * max(level.size):
            return _ONLY_TURN
        case Place(piece, _, angle):
            name, turns = f"“{piece_name(piece)}” piece", shortest_turn(movable_solids(level)[piece].angle, angle)
            then = ", and turn it to match" if turns else ""
            return f"The {name} belongs somewhere in here.", f"Put the {name} where the ghost is{then}."
        case Shift():
            return "One of your pieces would do better in here.", "Move your piece to match the ghost."
        case Remove():
            return "Something in here is in the way.", "Put this piece back in the tray."


def _region(level: Level, state: State, goal: State, move: HintedMove) -> tuple[Point, float]:
    """A disc that holds the place, off its centre so that it does not give the place away."""
    radius = _REGION_RADIUS * max(level.size)
    match move:
        case Remove(index):
            return state.placed[index].at, radius
        case Aim(name):
            part = aimables(level)[name]
            if not isinstance(part, Laser):
                return part.at, radius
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
