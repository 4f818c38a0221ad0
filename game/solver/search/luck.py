"""A Monte Carlo estimate of how often a random play wins."""

import numpy as np
from numpy.random import Generator

from game.geometry.shapes.outline import Floats
from game.puzzle.model.components import Laser
from game.puzzle.model.kinds.dials import HALF_TURN
from game.puzzle.model.level import Level
from game.puzzle.rules.dials import SNAP_STEP
from game.solver.budget import Budget
from game.solver.plays import PlaySpace
from game.solver.search import mutations
from game.solver.search.beam_sampling import TracedBeam
from game.solver.search.free_space import free_space
from game.solver.trace_cost import batch_size

# Checking legality is slow, so the share of losing plays that are legal is estimated from this many of each batch.
_LOSERS_CHECKED = 16


def luck(level: Level, budget: Budget, seed: int = 0) -> float:
    """The share of random legal plays that win, estimated from as many as the budget allows.

    A random play aims anywhere, then drops the tray's pieces one after another on the live beam, at random snap
    steps, or on a board in its holes and on its steps. A laser is dropped anywhere. It has won if it wins at any
    point on the way.
    """
    plays, rng = PlaySpace(level), np.random.default_rng(seed)
    chances: list[float] = []
    with budget.enforced():
        size = batch_size(level) // (4 if plays.slots else 1)
        while not chances or not budget.exhausted:
            chances.append(_win_chance(plays, size, budget, rng))
    return float(np.mean(chances))


def _win_chance(plays: PlaySpace, size: int, budget: Budget, rng: Generator) -> float:
    """One estimate. Samples each step `size` times, and continues from a sample that did not win."""
    rows = plays.with_random_aims(plays.opening, size if plays.controls else 1, rng)
    losing = 1.0
    while len(rows):
        won, traced = plays.judge(rows)
        budget.spend(max(1, size - int((~traced).sum())))
        rows, won = rows[traced], won[traced]
        winners, losers = rows[won], rng.permutation(rows[~won])[:_LOSERS_CHECKED]
        allowed = plays.legal(np.vstack([winners, losers]))
        legal_wins, legal_losers = allowed[: len(winners)].sum(), losers[allowed[len(winners) :]]
        legal_losses = (~won).sum() * len(legal_losers) / max(1, len(losers))
        if legal_wins:
            losing *= legal_losses / (legal_wins + legal_losses)
        if not len(legal_losers):
            break
        rows = _with_one_more_piece(plays, legal_losers[0], size, rng)
    return 1 - float(losing)


def _with_one_more_piece(plays: PlaySpace, row: Floats, size: int, rng: Generator) -> Floats:
    if spare := plays.spare(row):
        level, beam = plays.level, TracedBeam.of(plays.level, plays.state(row))
        areas = {slot: free_space(level, plays.slot_ids[slot]) for slot in spare}
        samples = {area: beam.points_in(area, 8 * size, rng) for area in dict.fromkeys(areas.values())}
        if droppable := [slot for slot in spare if samples[areas[slot]] or isinstance(plays.slots[slot], Laser)]:
            slot = rng.choice(droppable)
            if isinstance(plays.slots[slot], Laser):
                rows = mutations.scattered(plays, row, slot, size, rng)
            else:
                rows = mutations.centered(plays, row, slot, samples[areas[slot]].sample(size, rng), rng)
            if slot in plays.axis_columns:
                rows[:, plays.axis_columns[slot]] = SNAP_STEP * rng.integers(
                    round(HALF_TURN / SNAP_STEP), size=len(rows)
                )
            return plays.constrained(rows if level.board else mutations.with_snaps(plays, rows, slot, 1))
    return np.zeros((0, len(row)))
