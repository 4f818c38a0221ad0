import numpy as np
import pytest
from pytest import approx

from game.geometry.rays.edge_table import edge_table
from game.geometry.shapes.outline import Outline


@pytest.mark.parametrize("radii", [(4, 4), (7, 2), (0.5, 4)])
def test_the_parts_of_a_tall_curve_lie_on_it_and_join_with_no_gap_or_corner(radii):
    oval = Outline.ellipse((8, 4.5), radii)
    table, origin = edge_table([oval], 16)

    assert len(table) > len(oval.edges)
    assert set(origin) == set(range(len(oval.edges)))
    assert np.hypot((table["ax"] - 8) / radii[0], (table["ay"] - 4.5) / radii[1]) == approx(1, abs=1e-14)
    assert (table["bx"] == np.roll(table["ax"], -1)).all()
    assert (table["by"] == np.roll(table["ay"], -1)).all()
    assert not (table["sharp_a"] | table["sharp_b"]).any()


def test_a_small_circle_is_left_whole():
    bead = Outline.ellipse((8, 4.5), (0.1, 0.1))
    assert len(edge_table([bead], 16)[0]) == len(bead.edges)
