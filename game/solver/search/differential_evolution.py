"""Differential evolution, in the variant DE/best/1/bin with dither.

Generated levels depend on the order of its random draws and on its roundings, so neither may change.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from game.geometry.shapes.outline import Floats, Indices

_GENERATIONS = 20
# The range from which each generation draws the factor on its differences.
_MUTATION = 0.5, 1.0
_CROSSOVER = 0.9
# A population has converged when the deviation of its costs is this share of their mean.
_CONVERGED = 0.01


def evolve(
    cost: Callable[[Floats], Floats], low: Floats, high: Floats, first: Floats, rng: Generator
) -> Iterator[Floats]:
    """The best member after each generation. `first` has a row for each member, and `cost` takes such rows."""
    middle, width = 0.5 * (low + high), high - low

    def scaled(units: Floats) -> Floats:
        return middle + (units - 0.5) * width

    members = ((first - middle) * np.divide(1, width, out=np.zeros_like(width), where=width > 0) + 0.5).clip(0, 1)
    costs, shuffled = cost(scaled(members)), np.arange(len(members))
    for _ in range(_GENERATIONS):
        best = int(costs.argmin())
        members[[0, best]], costs[[0, best]] = members[[best, 0]], costs[[best, 0]]
        batch = _offspring(members, shuffled, rng)
        trial_costs = cost(scaled(batch))
        kept = trial_costs <= costs
        members[kept], costs[kept] = batch[kept], trial_costs[kept]
        yield scaled(members[costs.argmin()])
        if costs.std() <= _CONVERGED * abs(costs.mean()):
            return


def _offspring(members: Floats, shuffled: Indices, rng: Generator) -> Floats:
    """Crosses each member with a mutant: the best member, which is first, plus the scaled difference of two others."""
    count, columns = members.shape
    factor, pairs = rng.uniform(*_MUTATION), []
    for member in range(count):
        rng.shuffle(shuffled)
        pairs.append([other for other in shuffled[:3] if other != member][:2])
    one, other = members[np.transpose(pairs)]
    always = rng.integers(columns, size=count)
    crossed = rng.uniform(size=members.shape) < _CROSSOVER
    crossed[np.arange(count), always] = True
    batch = np.where(crossed, members[0] + factor * (one - other), members)
    outside = (batch < 0) | (batch > 1)
    batch[outside] = rng.uniform(size=outside.sum())
    return batch
