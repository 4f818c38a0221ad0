"""Everything that a player can do, and the one function that does it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, cast

import numpy as np

from game.geometry.shapes.outline import Point
from game.puzzle.model.bodies import mounted_dials
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.fault import closest
from game.puzzle.model.fields import MAX_COORDINATE
from game.puzzle.model.kinds.dials import Polarizing, has_mounted_dial
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.dials import dial_step, may_dial_to, nearest_stop, stored_axis
from game.puzzle.rules.holes import board_holes, hole_at, is_on_step, nearest_step
from game.puzzle.rules.turns import may_turn_to


class MoveError(ValueError):
    """A play that the level forbids. The message names the cause."""


@dataclass(frozen=True)
class Aim:
    """Turn a laser, a pivot or a mounted dial."""

    id: str
    degrees: float


@dataclass(frozen=True)
class Place:
    """Take a piece from the tray. It becomes the last of `State.placed`."""

    piece: str
    at: Point
    angle: float = 0
    axis: float | None = None


@dataclass(frozen=True)
class Shift:
    """Move or turn one of `State.placed`."""

    index: int
    at: Point
    angle: float


@dataclass(frozen=True)
class Dial:
    """Turn the axis of one of `State.placed`."""

    index: int
    axis: float


@dataclass(frozen=True)
class Remove:
    """Put one of `State.placed` back in the tray."""

    index: int


@dataclass(frozen=True)
class Swap:
    """Exchange the places of two of `State.placed`. Each keeps its angle."""

    index: int
    other: int


@dataclass(frozen=True)
class Fire:
    """Spend a shot, in a prediction level."""


@dataclass(frozen=True)
class Reset:
    """Go back to the opening position. The shots stay spent."""


Move = Aim | Place | Shift | Dial | Swap | Remove | Fire | Reset


def apply(level: Level, state: State, move: Move) -> State:
    """The state after a move, given a legal state before it. Raises `MoveError`."""
    match move:
        case Aim(name, degrees):
            state = State({**state.aims, name: checked_aim(level, name, degrees)}, state.placed, state.shots)
            _check_room(level, state, turned=[name], placed=[])
        case Place(piece, at, angle, axis):
            state = replace(state, placed=(*state.placed, _checked_placement(level, piece, at, angle, axis)))
            _check_tray(level, state)
            _check_room(level, state, turned=[], placed=[len(state.placed) - 1])
        case Shift(index, at, angle):
            before, (old, *after) = _split(state, index)
            state = replace(state, placed=(*before, _checked_placement(level, old.piece, at, angle, old.axis), *after))
            _check_room(level, state, turned=[], placed=[index])
        case Dial(index, degrees):
            before, (old, *after) = _split(state, index)
            turned = _checked_placement(level, old.piece, old.at, old.angle, degrees)
            state = replace(state, placed=(*before, turned, *after))
        case Swap(index, other):
            places = {index: _split(state, other)[1][0].at, other: _split(state, index)[1][0].at}
            swapped = (each.model_copy(update={"at": places.get(n, each.at)}) for n, each in enumerate(state.placed))
            state = replace(state, placed=tuple(swapped))
            _check_room(level, state, turned=[], placed=[index, other])
        case Remove(index):
            before, (_, *after) = _split(state, index)
            state = replace(state, placed=(*before, *after))
        case Fire():
            if level.prediction is None:
                raise MoveError("only a prediction level has shots to fire")
            state = replace(state, shots=state.shots + 1)
        case Reset():
            state = State(shots=state.shots)
    return state


def checked_state(level: Level, aims: Mapping[str, Any], placed: Iterable[Any], shots: int = 0) -> State:
    """A whole position from a script, a file or a code, held to the same rules as moves. Raises `MoveError`.

    Each of `placed` is a `Placement`, or a mapping with its keys.
    """
    state = State(
        {name: checked_aim(level, name, degrees) for name, degrees in aims.items()},
        tuple(checked_entry(level, entry) for entry in placed),
        shots,
    )
    _check_tray(level, state)
    _check_room(level, state, turned=state.aims, placed=range(len(state.placed)))
    return state


def keep_legal(state: State, level: Level) -> State:
    """As much of a position as a level still allows after its file has changed."""
    with suppress(MoveError):
        return checked_state(level, state.aims, state.placed, state.shots)
    moves: list[Move] = [Aim(name, degrees) for name, degrees in state.aims.items()]
    moves += [Place(placed.piece, placed.at, placed.angle, placed.axis) for placed in state.placed]
    kept = State(shots=state.shots)
    for move in moves:
        with suppress(MoveError):
            kept = apply(level, kept, move)
    return kept


@per_level
def solution_state(level: Level) -> State:
    """The level's stored solution, with one shot spent in a prediction level. Raises `MoveError`."""
    if level.solution is None:
        raise MoveError("the level has no [solution]")
    return checked_state(level, level.solution.aim, level.solution.place, shots=int(level.prediction is not None))


def tray_left(level: Level, state: State) -> dict[str, int]:
    """How many of each piece are still in the tray, by id."""
    used = Counter(placed.piece for placed in state.placed)
    return {name: piece.tray - used[name] for name, piece in _pieces(level).items()}


@per_level
def aimables(level: Level) -> dict[str, Component]:
    """The mounted lasers, the pivots, then the mounted dials, by id."""
    parts: list[Component] = [*level.mounted_lasers, *level.pivots, *mounted_dials(level)]
    return {part.id: part for part in parts}


def angle_of(level: Level, state: State, name: str) -> float:
    """Where a laser or a pivot points now, or the axis of a mounted dial."""
    return state.aims.get(name, opening_aim(aimables(level)[name]))


def opening_aim(part: Component) -> float:
    return part.own_axis if has_mounted_dial(part) else part.opening_angle


@per_level
def _pieces(level: Level) -> dict[str, Component]:
    return {piece.id: piece for piece in level.pieces}


def checked_aim(level: Level, name: str, degrees: Any) -> float:
    if name not in aimables(level):
        raise _unknown("laser or pivot", name, aimables(level))
    part = aimables(level)[name]
    return _checked_axis(level, part, degrees) if has_mounted_dial(part) else _checked_angle(level, part, degrees)


def checked_entry(level: Level, entry: Any) -> Placement:
    """A `Placement`, or a mapping with its keys, checked on its own."""
    return _checked_placement(level, *_placement_values(entry))


def _checked_placement(level: Level, name: Any, at: Any, angle: Any, axis: Any) -> Placement:
    if not isinstance(name, str) or name not in _pieces(level):
        raise _unknown("piece", name, _pieces(level))
    try:
        x, y = at
    except (TypeError, ValueError):
        raise MoveError(f"the place of {name!r} must be a point [x, y], not {at!r}") from None
    point = _number(x, f"the x of {name!r}"), _number(y, f"the y of {name!r}")
    if level.board:
        if (hole := hole_at(level, np.array([point]))[0]) < 0:
            raise MoveError(f"{name!r} at [{point[0]:.12g}, {point[1]:.12g}] is in no hole of the board")
        point = tuple(board_holes(level)[hole].tolist())
    part = _pieces(level)[name]
    if axis is not None:
        if not isinstance(part, Polarizing):
            raise MoveError(f"{name!r} has no axis: only a polariser or a waveplate has")
        axis = stored_axis(part, _checked_axis(level, part, axis))
    return Placement(piece=name, at=point, angle=_checked_angle(level, part, angle), axis=axis)


def _checked_axis(level: Level, part: Polarizing, value: Any) -> float:
    degrees = _number(value, f"the axis of {part.id!r}")
    if may_dial_to(level, part, degrees):
        return nearest_stop(level, part, degrees) if part.has_dial else part.own_axis
    if not part.has_dial:
        raise MoveError(f"{part.id!r} has no dial: its axis stays at {part.own_axis:g}°")
    steps = f"in steps of {dial_step(level, part):g}° from {part.own_axis:g}°"
    raise MoveError(f"the dial of {part.id!r} turns only {steps}, not to {degrees:.12g}°")


def _checked_angle(level: Level, part: Component, value: Any) -> float:
    degrees = _number(value, f"the angle of {part.id!r}")
    if not may_turn_to(part, degrees):
        if isinstance(turn := part.turn, tuple):
            raise MoveError(f"{part.id!r} turns only from {turn[0]:g}° to {turn[1]:g}°, not to {degrees:.12g}°")
        raise MoveError(f"{part.id!r} does not turn: it stays at {part.opening_angle:g}°")
    if level.board and not is_on_step(level.board, part, degrees):
        steps = f"in steps of {level.board.turn:g}° from {part.opening_angle:g}°"
        raise MoveError(f"{part.id!r} turns only {steps}, not to {degrees:.12g}°")
    return nearest_step(level.board, part, degrees) if level.board else degrees


def _number(value: Any, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, float | Real):
        raise MoveError(f"{what} must be a number, not {value!r}")
    if not -MAX_COORDINATE <= cast(float, value) <= MAX_COORDINATE:
        raise MoveError(f"{what} must be finite and within ±{MAX_COORDINATE:g}")
    return float(value)


def _placement_values(entry: Any) -> tuple[Any, Any, Any, Any]:
    if isinstance(entry, Placement):
        return entry.piece, entry.at, entry.angle, entry.axis
    if not isinstance(entry, Mapping):
        raise MoveError(f"a placement must be like {{'piece': id, 'at': [x, y], 'angle': degrees}}, not {entry!r}")
    for key in entry:
        if key not in Placement.model_fields:
            raise _unknown("placement key", key, Placement.model_fields)
    for key in ("piece", "at"):
        if key not in entry:
            raise MoveError(f"a placement needs {key!r}: {entry!r}")
    return entry["piece"], entry["at"], entry.get("angle", 0), entry.get("axis")


def _unknown(kind: str, name: Any, names: Collection[str]) -> MoveError:
    close = closest(str(name), names)
    choices = f"there are {', '.join(map(repr, list(names)[:8]))}" if names else "there are none"
    return MoveError(f"there is no {kind} {name!r}: {f'did you mean {close!r}?' if close else choices}")


def _split(state: State, index: int) -> tuple[tuple[Placement, ...], tuple[Placement, ...]]:
    if index not in range(len(state.placed)):
        raise MoveError(f"there is no placed piece number {index}")
    return state.placed[:index], state.placed[index:]


def _check_tray(level: Level, state: State) -> None:
    for name, left in tray_left(level, state).items() if state.placed else ():
        if left < 0:
            raise MoveError(f"the tray holds only {_pieces(level)[name].tray} of {name!r}")


def _check_room(level: Level, state: State, turned: Collection[str], placed: Collection[int]) -> None:
    """Refuse a state in which one of the named pivots or numbered pieces has no room."""
    turned = [name for name in turned if isinstance(part := aimables(level)[name], Optic) and part.is_pivot]
    if not placed and not turned:
        return
    # Imported here, so that a level of lasers alone needs neither shapely nor its solids.
    from game.puzzle.rules.legality import first_objection

    if cause := first_objection(level, state, turned, placed):
        raise MoveError(cause)
