"""A surface may have any number of branches."""

import numpy as np
import pytest
from pytest import approx

from game.geometry.rays.edge_table import edge_table
from game.geometry.shapes.outline import Outline
from game.optics import tracer
from game.optics.kernel.tables import SOURCE
from game.optics.materials import Cauchy
from game.optics.scene import Limits, build_scene
from game.optics.surfaces import Law, Makeup, Rank, Response, Surface, reflected, transmitted


def shine_on_panes(branches, panes, min_power, medium=None):
    outlines = [Outline.through([(4 + k, 0), (4 + k, 9)], closed=False) for k in range(panes)]
    edges, _ = edge_table(outlines, 16)
    bodies = [Makeup(Surface(Response(Rank.LENS, branches)), medium)]
    scene = build_scene((16, 9), edges, bodies, np.array([650.0]), Limits(1000, min_power, fresnel=True))
    return scene, tracer.run(scene, np.array([(1, 5, 0, 0, 0, 1, 0.5, 650, 0, 1, 0, 0, 0)], SOURCE), 1)


def test_each_branch_leaves_with_its_own_share_and_direction():
    branches = (reflected(0.1), *(transmitted(share, Law.FOCUS, 1 / share) for share in (0.3, 0.15, 0.25)))
    legs, ledger = shine_on_panes(branches, 1, 1e-4)[1]
    x0, y0, x1, y1 = legs.segments[1:].T
    assert legs.rows["power"][1:] == approx([0.1, 0.15, 0.25, 0.3])
    assert (y1 - y0) / (x1 - x0) == approx([0, -0.075, -0.125, -0.15])
    assert ledger.tolist() == approx([0, 0.2, 0.8, 0, 0])


@pytest.mark.parametrize("ways", [2, 5, 16])
@pytest.mark.parametrize("medium", [None, Cauchy((3.0,))])
def test_power_adds_up_however_deep_the_branching(ways, medium):
    branches = tuple(transmitted(1 / ways, Law.FOCUS, 50 + k) for k in range(ways))
    scene, (legs, ledger) = shine_on_panes(branches, 10, 1e-4, medium)
    assert len(legs.rows) > scene.stack_depth
    assert ledger.sum() == approx(1)
