"""Proposes poses for one more piece: on the beam, steering it at a goal, at a crossing, or flush with glass."""

import numpy as np
from numpy.random import Generator

from game.geometry.shapes.outline import Floats
from game.puzzle.model.components import Laser
from game.puzzle.model.kinds.media import Fiber, Glass
from game.puzzle.model.kinds.ray_optics import Mirror, Splitter
from game.solver.plays import PlaySpace
from game.solver.search import mutations
from game.solver.search.beam_sampling import BeamPoints, TracedBeam, backward_beam, destinations
from game.solver.search.free_space import free_space, reachable_space, waypoints
from game.solver.vectors import degrees

_SHARE_SNAPPED, _SHARE_BESIDE_ZONES = 0.4, 0.25
# As a share of the field's size: the standard deviation of a steered beam about its goal.
_SCATTER = 1 / 200


class PlacementSampler:
    def __init__(self, plays: PlaySpace, row: Floats, slot: int, rng: Generator) -> None:
        self._plays, self._level, self._row, self._slot, self._rng = plays, plays.level, row, slot, rng
        self._state = plays.state(row)
        self._beam = TracedBeam.of(self._level, self._state)
        self._free = free_space(self._level, plays.slot_ids[slot])

    def rows(self, count: int, waypoint: int | None) -> Floats:
        """About `count` rows with the piece placed, mostly near the waypoint if one is given."""
        plays, row, slot, rng = self._plays, self._row, self._slot, self._rng
        if isinstance(plays.slots[slot], Laser):
            return mutations.with_snaps(plays, rng.permutation(self._lasers(count)), slot, _SHARE_SNAPPED)
        samples = self._sample_beam(4 * count, waypoint)
        snappable, flush = [], [np.zeros((0, len(row)))]
        if plays.is_made_of(slot, Glass, Fiber):
            flush.append(mutations.laid_flush(plays, row, slot, self._beam, count // 2, rng))
        if len(samples) and plays.is_made_of(slot, Mirror, Splitter):
            count //= 2
            if rng.random() < 0.6:
                steering = self._towards_waypoints(samples.sample(count, rng))
            else:
                steering = self._along_backward_beam(count)
            snappable.append(mutations.steered(plays, row, slot, *steering, rng))
        if len(samples):
            snappable.append(mutations.dropped(plays, row, slot, samples.sample(count, rng), rng))
        if len(samples) and rng.random() < 0.4:
            snappable.append(self._at_crossings(count // 2))
        rows = np.vstack([*flush, *(mutations.with_snaps(plays, rows, slot, _SHARE_SNAPPED) for rows in snappable)])
        return plays.with_random_axis(rows, slot, rng)

    def _lasers(self, count: int) -> Floats:
        """A laser that points anywhere, at a goal or a waypoint, or back along a backward ray."""
        plays, row, slot, rng = self._plays, self._row, self._slot, self._rng
        places = mutations.scattered(plays, row, slot, count // 2, rng)
        poses = plays.poses(places)[::2, slot]
        _, onward = self._towards_waypoints(BeamPoints(poses[:, :2], poses[:, :2]))
        backward = backward_beam(self._level, self._state, rng).points_in(self._free, count // 2, rng)
        points, directions = np.vstack([poses[:, :2], backward.points]), np.vstack([onward, -backward.directions])
        return np.vstack([places[1::2], mutations.posed(plays, row, slot, points, 0 * points, degrees(directions))])

    def _sample_beam(self, tries: int, waypoint: int | None) -> BeamPoints:
        level, rng, discs = self._level, self._rng, waypoints(self._level)
        samples = self._beam.points_in(self._free, tries, rng)
        if level.zone and (not samples or rng.random() < _SHARE_BESIDE_ZONES):
            samples = self._beam.points_in(reachable_space(level, self._plays.slot_ids[self._slot]), tries, rng)
        near = waypoint is not None and samples.near(discs.points[waypoint], 2 * discs.radii[waypoint])
        return near or samples

    def _towards_waypoints(self, samples: BeamPoints) -> tuple[BeamPoints, Floats]:
        rng, count = self._rng, len(samples)
        targets = np.array([disc.at for disc in destinations(self._level)])
        places = rng.choice(np.vstack([targets, waypoints(self._level).points]), count)
        goals = np.where(rng.random((count, 1)) < 0.3, rng.choice(targets, count), places)
        onward = goals - samples.points + rng.normal(0, _SCATTER * max(self._level.size), goals.shape)
        return samples, onward / np.hypot(*onward.T)[:, None]

    def _along_backward_beam(self, most: int) -> tuple[BeamPoints, Floats]:
        """Points where the beam crosses a backward ray from a target, and the directions that lead to the target."""
        backward = backward_beam(self._level, self._state, self._rng)
        samples, outward = self._beam.crossings(backward, self._free, most, self._rng)
        return samples, -outward

    def _at_crossings(self, most: int) -> Floats:
        """Where the light crosses itself, one piece is hit twice: a mirror there swaps the two directions."""
        samples, other = self._beam.crossings(self._beam, self._free, most, self._rng)
        if self._plays.is_made_of(self._slot, Mirror, Splitter):
            other *= self._rng.choice([1, 1, -1], (len(other), 1))
            return mutations.steered(self._plays, self._row, self._slot, samples, other, self._rng)
        return mutations.centered(self._plays, self._row, self._slot, samples, self._rng)
