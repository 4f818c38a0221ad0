"""The ways in which a player would add one piece to a play."""

import numpy as np

from game.geometry.shapes.outline import Floats
from game.puzzle.model.kinds import Fiber, Glass, Mirror, Splitter
from game.solver.plays import PlaySpace
from game.solver.search import mutations
from game.solver.search.beam_sampling import BeamPoints, TracedBeam, backward_beam
from game.solver.search.free_space import free_space, reachable_space, waypoints
from game.solver.search.mutations import laid_flush
from game.solver.vectors import Random

_SHARE_SNAPPED, _SHARE_BESIDE_ZONES = 0.4, 0.25
# Of the field's size: how widely a beam that is steered at a place scatters about it.
_SCATTER = 1 / 200


class PlacementSampler:
    def __init__(self, plays: PlaySpace, row: Floats, slot: int, rng: Random) -> None:
        self._plays, self._level, self._row, self._slot, self._rng = plays, plays.level, row, slot, rng
        self._state = plays.state(row)
        self._beam = TracedBeam.of(self._level, self._state)

    def rows(self, count: int, landmark: int | None) -> Floats:
        """About `count` guesses, mostly at a landmark if one is given."""
        plays, row, slot, rng = self._plays, self._row, self._slot, self._rng
        piece, spots = plays.slots[slot], self._spots(4 * count, landmark)
        loose, exact = [], [np.zeros((0, len(row)))]
        if isinstance(piece, Glass | Fiber):
            exact.append(laid_flush(plays, row, slot, self._beam, count // 2, rng))
        if len(spots) and isinstance(piece, Mirror | Splitter):
            count //= 2
            steering = self._towards_landmarks(spots.draw(count, rng)) if rng.random() < 0.6 else self._inwards(count)
            loose.append(mutations.steered(plays, row, slot, *steering, rng))
        if len(spots):
            loose.append(mutations.dropped(plays, row, slot, spots.draw(count, rng), rng))
        if len(spots) and rng.random() < 0.4:
            loose.append(self._at_crossings(count // 2))
        return np.vstack([*exact, *(mutations.with_snaps(plays, rows, slot, _SHARE_SNAPPED) for rows in loose)])

    def _spots(self, tries: int, landmark: int | None) -> BeamPoints:
        level, rng, known = self._level, self._rng, waypoints(self._level)
        spots = self._beam.spots(free_space(level), tries, rng)
        if level.zone and (not spots or rng.random() < _SHARE_BESIDE_ZONES):
            spots = self._beam.spots(reachable_space(level), tries, rng)
        return spots if landmark is None else spots.near(known.points[landmark], 2 * known.reaches[landmark]) or spots

    def _towards_landmarks(self, spots: BeamPoints) -> tuple[BeamPoints, Floats]:
        rng, count = self._rng, len(spots)
        targets = np.array([target.at for target in self._level.target])
        places = rng.choice(np.vstack([targets, waypoints(self._level).points]), count)
        goals = np.where(rng.random((count, 1)) < 0.3, rng.choice(targets, count), places)
        onward = goals - spots.points + rng.normal(0, _SCATTER * max(self._level.size), goals.shape)
        return spots, onward / np.hypot(*onward.T)[:, None]

    def _inwards(self, most: int) -> tuple[BeamPoints, Floats]:
        """Along the ways into one of the targets."""
        wanting = [number for number, target in enumerate(self._level.target) if not target.is_sensor] or [0]
        backward = backward_beam(self._level, self._state, self._rng.choice(wanting), self._rng)
        spots, outward = self._meetings(backward, most)
        return spots, -outward

    def _at_crossings(self, most: int) -> Floats:
        """Where the light crosses itself one piece serves twice: a mirror swaps the two beams' ways."""
        spots, other = self._meetings(self._beam, most)
        if isinstance(self._plays.slots[self._slot], Mirror | Splitter):
            other *= self._rng.choice([1, 1, -1], (len(other), 1))
            return mutations.steered(self._plays, self._row, self._slot, spots, other, self._rng)
        return mutations.centered(self._plays, self._row, self._slot, spots, self._rng)

    def _meetings(self, other: TracedBeam, most: int) -> tuple[BeamPoints, Floats]:
        spots, directions = self._beam.meetings(other, self._level, self._rng)
        chosen = self._rng.integers(len(spots) or 1, size=min(4 * len(spots), most))
        return BeamPoints(spots.points[chosen], spots.directions[chosen]), directions[chosen]
