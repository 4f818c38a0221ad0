"""A script's plays as arrays. They are checked together, and `checked_state` has the last word on each doubt."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.puzzle.model.fields import MAX_COORDINATE
from game.puzzle.model.kinds.dials import has_mounted_dial
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.arguments import described, require_play
from game.puzzle.rules.moves import MoveError, aimables, checked_aim, checked_entry, checked_state, opening_aim
from game.puzzle.rules.turns import may_turn_to

_KEYS = {"aim", "place"}
_EXAMPLE = "{'aim': {'laser': 45}}"
_PLAIN_NUMBERS = {float, int, np.float64, np.float32, np.int64, np.int32}
_NO_AIMS: Mapping[str, float] = {}


class Group(NamedTuple):
    """The legal plays that place the same pieces in the same order."""

    pieces: tuple[str, ...]
    rows: Indices
    poses: Floats
    """x, y, degrees and the axis or NaN, by play and piece."""


class PlayTable:
    def __init__(self, level: Level, plays: Iterable[Mapping[str, Any]], *, skip_illegal: bool) -> None:
        """Raises `MoveError` for a play of the wrong form, and unless `skip_illegal` for one that is not legal."""
        self._level = level
        self._aims, self._places = _split_plays(plays)
        self.aims = np.empty((len(self._aims), len(aimables(level))))
        """Degrees, by play and each of `aimables`."""
        for column, name in enumerate(aimables(level)):
            self.aims[:, column] = self._aim_column(name)
        self.legal: Flags = np.asarray(~np.isnan(self.aims).any(axis=1))
        if not aimables(level).keys() >= set(chain.from_iterable(self._aims)):
            self.legal &= [aim.keys() <= aimables(level).keys() for aim in self._aims]
        groups = self._groups()
        is_doubtful = ~self.legal
        for group in groups:
            is_doubtful[group.rows] |= ~self._has_room(group)
        for row in np.flatnonzero(is_doubtful).tolist():
            try:
                self.state(row)
            except MoveError as error:
                if not skip_illegal:
                    raise MoveError(f"play {row}: {error}") from None
                self.legal[row] = False
        self.groups = [Group(pieces, rows[self.legal[rows]], poses[self.legal[rows]]) for pieces, rows, poses in groups]

    def state(self, row: int) -> State:
        return checked_state(self._level, self._aims[row], self._places[row])

    def _aim_column(self, name: str) -> Floats:
        """NaN where the aim is refused."""
        level, part = self._level, aimables(self._level)[name]
        opening = opening_aim(part)
        values = [aim.get(name, opening) for aim in self._aims]
        is_plain = set(map(type, values)) <= _PLAIN_NUMBERS
        if is_plain and not (level.board or has_mounted_dial(part)):
            with suppress(OverflowError), np.errstate(invalid="ignore"):
                degrees = np.array(values, float)
                return np.where((abs(degrees) <= MAX_COORDINATE) & may_turn_to(part, degrees), degrees, np.nan)

        def checked(value: Any) -> float:
            try:
                return checked_aim(level, name, value)
            except MoveError:
                return np.nan

        # Boards and dials move an aim to the nearest stop, and have few of those.
        check = {value: checked(value) for value in set(values)}.__getitem__ if is_plain else checked
        return np.array([check(aim[name]) if name in aim else opening for aim in self._aims], float)

    def _groups(self) -> list[Group]:
        if not any(self._places):
            rows = np.flatnonzero(self.legal)
            return [Group((), rows, np.empty((len(rows), 0, 4)))]
        found = defaultdict[tuple[str, ...], dict[int, list[tuple[float | None, ...]]]](dict)
        for row in np.flatnonzero(self.legal).tolist():
            try:
                placed = [checked_entry(self._level, entry) for entry in self._places[row]]
            except MoveError:
                self.legal[row] = False
            else:
                found[tuple(each.piece for each in placed)][row] = [(*p.at, p.angle, p.axis) for p in placed]
        return [
            Group(pieces, np.array(list(poses)), np.array(list(poses.values()), float).reshape(len(poses), -1, 4))
            for pieces, poses in found.items()
        ]

    def _has_room(self, group: Group) -> Any:
        if not (len(group.rows) and (group.pieces or self._level.pivots)):
            return np.True_
        # Imported here, so that a level of lasers alone needs neither shapely nor its solids.
        from game.puzzle.rules.legality import legal

        return legal(self._level, group.pieces, group.poses, self.aims[group.rows])


def _split_plays(plays: Iterable[Any]) -> tuple[list[Mapping[str, Any]], list[tuple[Any, ...]]]:
    """Each play's aims, and its placements."""
    if isinstance(plays, Mapping | str) or not isinstance(plays, Iterable):
        one = "; game.trace(level, **play) takes one" * isinstance(plays, Mapping)
        raise MoveError(f"trace_many needs a list of plays, like [{_EXAMPLE}], not {described(plays)}{one}")
    aims, places = [], list[tuple[Any, ...]]()
    for number, play in enumerate(plays):
        if type(play) is dict and len(play) == 1 and type(aim := play.get("aim")) is dict:
            place = None
        else:
            aim, place = _aim_and_place(number, play)
        # Copied, since a generator may fill one dict again and again.
        aims.append(_NO_AIMS if aim is None else dict(aim))
        places.append(() if place is None else tuple(dict(each) if type(each) is dict else each for each in place))
    return aims, places


def _aim_and_place(number: int, play: Any) -> tuple[Any, Any]:
    try:
        if not (isinstance(play, Mapping) and play.keys() <= _KEYS):
            raise MoveError(f"it must be a dict of 'aim' and 'place', like {_EXAMPLE}, not {play!r:.80}")
        require_play(play.get("aim"), play.get("place"))
    except MoveError as error:
        raise MoveError(f"play {number}: {error}") from None
    return play.get("aim"), play.get("place")
