"""The SIMD test may keep too many edges, but never too few."""

import numpy as np
import pytest

from game import trace
from game.files.level.reader import level_from_data
from game.geometry.rays import packs
from game.jit.lanes import LANES
from game.puzzle.simulate.tables import level_tables


def crowded_level(seed, scale):
    """Corners on a lattice, arcs, specks and far-reaching lines, with more edges in a cell than one pack holds."""
    random = np.random.default_rng(seed)
    lines = [random.integers(1, 12, (2, 2)) + np.array([(0, 0), (0.5, 0)]) for _ in range(25)]
    lines += [6 + random.uniform(-1, 1, (2, 2)) * 1e-7 for _ in range(20)] + [np.array([(-1e5, 3), (1e5, 9)])]
    circles = [{"center": (random.uniform(1, 11, 2) * scale).tolist(), "radius": 0.7 * scale} for _ in range(3)]
    lasers = [{"at": [x * scale, 6 * scale], "angle": 0, "spread": 360, "rays": 36} for x in (0.5, 6, 9)]
    return level_from_data(
        {
            "size": [12 * scale, 12 * scale],
            "max_bounces": 25,
            "laser": lasers,
            "mirror": [{"line": (line * scale).tolist()} for line in lines],
            "glass": [{"circle": circle} for circle in circles],
        }
    )


@pytest.mark.parametrize(("seed", "scale"), [(0, 1), (1, 1e-60), (2, 1e5), (3, 0.1)])
def test_the_legs_are_the_same_when_every_edge_is_kept(seed, scale, monkeypatch):
    sifted = trace(level := crowded_level(seed, scale))
    assert np.diff(level_tables(level).scene.space.grid.cell_starts).max() > LANES
    monkeypatch.setattr(packs, "_ROUNDING", 4)
    whole = trace(crowded_level(seed, scale))
    assert len(whole.power) > 1000
    assert np.array_equal(sifted.segments, whole.segments) and np.array_equal(sifted.power, whole.power)
