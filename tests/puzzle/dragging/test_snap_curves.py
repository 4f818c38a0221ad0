import math

import numpy as np
import pytest

import game
from game.puzzle.dragging.drag import Drag
from game.puzzle.model.state import State
from game.puzzle.rules.moves import Place, apply
from tests.support.bench import bench

CROWN, FLINT = 1.5, 1.7


def doublet(radius, at=(8, 4), angle=0, own_radius=None):
    """A fixed convex lens on a laser's axis, and a piece whose left face is concave. Both are placed by a vertex."""
    along = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    convex = {"vertex": [-0.8, 0], "diameter": 1.6, "radius": [radius, radius], "thickness": 0.8}
    concave = {"vertex": [0, 0], "diameter": 1.6, "radius": [-(own_radius or radius), 20], "thickness": 0.3}
    return bench(
        laser=[{"id": "laser", "at": (at - 2 * along).tolist(), "angle": angle}],
        glass=[
            {"lens": convex, "at": at, "angle": angle, "index": CROWN},
            {"id": "flint", "lens": concave, "index": FLINT, "tray": 1},
        ],
    ), along


def pushed(level, start, end, angle=0, piece="flint"):
    drag = Drag.of_piece(level, apply(level, State(), Place(piece, tuple(start), angle)), 0)
    for at in np.linspace(start, end, 12).tolist():
        drag.slide_to(at)
    return drag


def media(level, drag):
    """The indices along the brightest path."""
    light = game.trace(level, place=drag.state.placed).light
    return light.index[light.power > 0.5].tolist()


@pytest.mark.parametrize("seed", range(16))
def test_a_concave_face_on_a_convex_one_of_its_radius_is_one_interface(seed):
    random = np.random.default_rng(seed)
    at, angle = random.uniform((7, 3.5), (9, 5.5)), 2.5 * int(random.integers(144))
    level, along = doublet([1.1, 2, 7.3, 400][seed % 4], at.tolist(), angle)
    drag = pushed(level, at + 1.5 * along, at - 0.2 * along, angle)
    assert drag.flush and drag.at == pytest.approx(at, abs=1e-7)
    assert media(level, drag) == [1, CROWN, FLINT, 1]


def test_the_seam_follows_the_curve():
    drag = pushed(doublet(2)[0], (10, 4), (7.9, 4))
    assert [math.dist(point, (6, 4)) for point in drag.flush] == pytest.approx([2] * len(drag.flush))
    assert math.dist(drag.flush[0], drag.flush[-1]) == pytest.approx(1.6)


def test_faces_of_different_radii_keep_their_air():
    level, _ = doublet(2, (8.03, 4), own_radius=2.2)
    drag = pushed(level, (10, 4), (7.9, 4))
    assert not drag.flush and media(level, drag) == [1, CROWN, 1, FLINT, 1]


def test_a_seated_face_is_pulled_off_by_one_step():
    drag = pushed(doublet(2)[0], (10, 4), (7.9, 4))
    drag.slide_to((8.25, 4))
    assert drag.at == (8.25, 4) and not drag.flush


def test_a_ball_drops_into_a_cup_of_its_size_off_the_grid():
    cup = {"path": "M -1 0 H -0.5 A 0.5 0.5 0 0 0 0.5 0 H 1 V 1 H -1 Z", "at": [8.07, 4.04]}
    drag = pushed(bench(glass=[cup]), (8, 2), (8, 4), piece="ball")
    assert drag.flush and drag.at == pytest.approx((8.07, 4.04), abs=1e-12)
