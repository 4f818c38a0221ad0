"""Tracing for searches: in bounded memory, and within the current deadline."""

import itertools
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics.batch import FIRST_ROOM, GROWTH, run_plays
from game.optics.deadline import current_deadline
from game.optics.kernel.receivers import COUNTED, MISS
from game.puzzle.model.bodies import components, dial_turn, has_turning_axes, mounted_dials
from game.puzzle.model.components import Laser
from game.puzzle.model.fields import Ids, id_list
from game.puzzle.model.kinds.dials import Polarizing
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, Setting, State
from game.puzzle.rules.moves import aimables, angle_of
from game.puzzle.rules.run import MAX_STEPS, ON_PAPER, run_from_rest
from game.puzzle.rules.verdict import decisive_power
from game.puzzle.simulate.light import Light, trace_light
from game.puzzle.simulate.tables import joined_sources, level_tables

_MOST_LEGS_IN_A_PREVIEW = 1 << 18
_MOST_STEPS_IN_A_PREVIEW = 16


class Outcomes(NamedTuple):
    """By play, then by target and gem. NaN for a play that was given up."""

    power: Floats
    """What `Goal.power` is, bit for bit."""
    miss: Floats
    """How near to the disc the nearest light passes that would count, in any step; 0 if it arrives."""
    switch_miss: Floats
    """The same, by switch."""


class BatchLayout:
    """The columns of a batch: one for each mounted component, then one for each of `pieces`."""

    def __init__(self, level: Level, pieces: Sequence[str], *, only_short: bool = False) -> None:
        self._only_short = only_short
        self.level, self.tables, known = level, level_tables(level), components(level)
        self.parts = [*(part for part in known.values() if not part.tray), *(known[name] for name in pieces)]
        self.shaped = [column for column, part in enumerate(self.parts) if part.id in self.tables.movable_edges]
        self.shapes = [self.tables.movable_edges[self.parts[column].id] for column in self.shaped]
        self.lasers = [column for column, part in enumerate(self.parts) if isinstance(part, Laser)]
        self.sources, emitters = joined_sources([self.tables.sources[self.parts[column].id] for column in self.lasers])
        self.sources["laser"] = emitters
        self._switches = {switch.id: column for column, switch in enumerate(level.switch)}

    def poses(self, aims: Floats, placed: Floats) -> Floats:
        """x, y and degrees by play and column, before any switch acts. Where axes turn, `dial_turn` is a fourth."""
        level, mounted = self.level, len(self.parts) - placed.shape[1]
        turning = aims[:, : aims.shape[1] - len(mounted_dials(level))]
        poses = np.zeros((len(aims), len(self.parts), 3 + has_turning_axes(level)))
        poses[:, :mounted, :3] = np.reshape([(*part.at, part.opening_angle) for part in self.parts[:mounted]], (-1, 3))
        poses[:, : turning.shape[1], 2], poses[:, mounted:, :3] = turning, placed[..., :3]
        if has_turning_axes(level):
            own = np.array([part.own_axis if isinstance(part, Polarizing) else np.nan for part in self.parts])
            axes = np.tile(own, (len(aims), 1))
            axes[:, turning.shape[1] : aims.shape[1]] = aims[:, turning.shape[1] :]
            if placed.shape[2] > 3:
                axes[:, mounted:] = placed[..., 3]
            poses[..., 3] = np.nan_to_num(axes - own)
        return poses

    def driven(self, poses: Floats, on: Flags) -> Floats:
        """The poses with each play's switches as in its row of `on`. What is not there is NaN."""
        poses = poses.copy()
        for column, part in enumerate(self.parts):
            if move := part.move:
                moved = self._states(on, move.when).all(axis=1)
                poses[moved, column, :2] = move.at or part.at
                poses[moved & (move.angle is not None), column, 2] = move.angle or 0
                if move.axis is not None:
                    poses[moved, column, 3] = dial_turn(part, move.axis)
            if part.when or part.unless:
                is_away = ~self._states(on, part.when).all(axis=1) | self._states(on, part.unless).any(axis=1)
                poses[is_away, column] = np.nan
        return poses

    def read(self, poses: Floats) -> tuple[Floats, Floats]:
        """The power and the miss of one step, by play and by each of `Level.discs`."""
        tables, emitters = self.tables, poses[:, self.lasers, :3]
        rows = run_plays(
            tables.scene,
            self.sources,
            tables.receivers,
            self.shapes,
            emitters,
            poses[:, self.shaped],
            only_short=self._only_short,
        )
        power, miss = rows[:, :, COUNTED], rows[:, :, MISS]
        if rows.shape[1] == len(tables.first_rows):
            return power, miss
        return np.minimum.reduceat(power, tables.first_rows, 1), np.add.reduceat(miss, tables.first_rows, 1)

    def _states(self, on: Flags, ids: Ids | None) -> Flags:
        return on[:, [self._switches[name] for name in id_list(ids)]]


def trace_batch(level: Level, pieces: Sequence[str], aims: Floats, poses: Floats) -> Outcomes:
    """Run plays, legal or not.

    A row of `aims` holds degrees for each of `aimables`. A row of `poses` holds x, y and degrees for each of `pieces`,
    or NaN for one that stays in the tray. A fourth number, if there is one, is the axis, or NaN for the piece's own.
    """
    layout = BatchLayout(level, pieces)
    return run_batch(layout, layout.poses(aims, poses))[0]


def run_batch(layout: BatchLayout, poses: Floats) -> tuple[Outcomes, Floats]:
    """The outcomes, and the power at each target and gem in each play's last step."""
    if layout.level.switch:
        return _run_machines(layout, poses)
    power, miss = layout.read(poses)
    return Outcomes(power, miss, np.empty((len(poses), 0))), power


def _run_machines(layout: BatchLayout, poses: Floats) -> tuple[Outcomes, Floats]:
    """`run_from_rest` for many plays, a step at a time."""
    level, goals = layout.level, len(layout.level.receivers)
    needs = np.array([switch.least_power for switch in level.switch]) * ON_PAPER
    latches = np.array([switch.latch for switch in level.switch])
    going, on = np.arange(len(poses)), np.zeros((len(poses), len(needs)), dtype=bool)
    nearest, loop_starts = np.full((len(poses), len(level.discs)), np.inf), np.full(len(poses), -1)
    seen = np.empty((len(poses), 0, (len(needs) + 7) // 8), dtype=np.uint8)
    steps, last = list[tuple[Indices, Floats]](), np.empty((len(poses), goals))
    while len(going) and len(steps) < MAX_STEPS:
        power, miss = layout.read(layout.driven(poses[going], on))
        steps.append((going, power[:, :goals]))
        nearest[going], last[going] = np.minimum(nearest[going], miss), power[:, :goals]
        seen = np.concatenate([seen, np.packbits(on, axis=1)[:, None]], axis=1)
        on = (power[:, goals:] >= needs) | (on & latches)
        again = (seen == np.packbits(on, axis=1)[:, None]).all(axis=2)
        ends = again.any(axis=1) | np.isnan(power[:, -1])
        loop_starts[going[ends]] = again[ends].argmax(axis=1)
        going, on, seen = going[~ends], on[~ends], seen[~ends]
    power = decisive_power(level, steps, loop_starts)
    power[np.isnan(nearest[:, -1])] = np.nan
    return Outcomes(power, nearest[:, :goals], nearest[:, goals:]), last


def trace_power(level: Level, state: State) -> Floats:
    """One row of `Outcomes.power`."""
    aims = [angle_of(level, state, name) for name in aimables(level)]
    poses = np.array([(*placed.at, placed.angle, placed.axis) for placed in state.placed], float).reshape(1, -1, 4)
    return np.asarray(trace_batch(level, [placed.piece for placed in state.placed], np.array([aims]), poses).power[0])


def preview(level: Level, state: State, most_rays: int | None, on: Setting = AT_REST) -> Light:
    """The light, or if that is long or time is short, its first legs. It guides guesses, and decides nothing."""
    room = FIRST_ROOM
    while True:
        started = time.monotonic()
        light = trace_light(level, state, most_rays, room, on=on)
        room, expected = GROWTH * room, GROWTH * (time.monotonic() - started)
        if not light.truncated or room > _MOST_LEGS_IN_A_PREVIEW or not current_deadline().allows(expected):
            return light


def preview_run(level: Level, state: State, most_rays: int | None) -> list[Light]:
    """`preview` for each of the first steps of the run. The switches are set by light that is not thinned."""
    if not level.switch:
        return [preview(level, state, most_rays)]
    asked = itertools.count()
    run = run_from_rest(
        level, lambda on: preview(level, state, None, on).readings if next(asked) < _MOST_STEPS_IN_A_PREVIEW else None
    )
    return [preview(level, state, most_rays, on) for on in run.steps]
