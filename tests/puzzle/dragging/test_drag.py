import math
from fractions import Fraction

import numpy as np
import pytest

from game.puzzle.dragging.drag import Drag
from game.puzzle.model.bodies import movables, scenery
from game.puzzle.model.state import State
from game.puzzle.rules.moves import Aim, MoveError, Place, Shift, apply, checked_state
from tests.support.bench import bench, box

BLOCK = {"polygon": box(6, 1, 9.1, 4.1)}
HAIR = 0.004


def holding(level, piece, at, angle=0):
    return Drag.of_piece(level, apply(level, State(), Place(piece, at, angle)), 0)


def pull(drag, *points, **options):
    """Move the hand through the points as a mouse does, a little each frame."""
    here = drag.at
    for point in points:
        for at in np.linspace(here, point, 12)[1:].tolist():
            drag.slide_to(at, **options)
        here = point
    return drag


def test_a_free_piece_snaps_to_the_steps():
    drag = pull(holding(bench(), "prism", (3, 3)), (4.13, 5.1))
    drag.turn_to(44)
    assert drag.drop() == Shift(0, (4.25, 5), 45)
    drag.slide_to((4.132, 5.1), fine=True)
    drag.turn_to(44.04, fine=True)
    assert drag.drop() == Shift(0, (4.13, 5.1), 44)


def test_a_piece_stops_at_contact_and_slides_along():
    drag = pull(holding(bench(wall=[BLOCK]), "ball", (6.5, 6)), (6.5, 4))
    assert drag.at == pytest.approx((6.5, 4.6), abs=HAIR)
    assert drag.contact == pytest.approx((6.5, 4.1), abs=0.03)
    assert pull(drag, (8.5, 4)).at == pytest.approx((8.5, 4.6), abs=HAIR)


def test_a_piece_slides_over_seams_and_into_a_corner():
    floor = {"line": [[3, 4], [5, 4], [7, 4], [9, 4], [9, 7]]}
    drag = holding(bench(wall=[floor]), "hook", (4, 5))
    for at in (4, 4.25), (8.75, 4.25):
        drag.slide_to(at)
    assert drag.at == pytest.approx((8.3, 4.5), abs=1e-14)


def test_a_piece_slides_round_a_curved_room():
    room = {"circle": {"center": [8, 4], "radius": 3}, "hollow": True}
    drag = holding(bench(wall=[room]), "ball", (8, 4))
    for degrees in range(0, 95, 5):
        drag.slide_to((8 + 3 * math.cos(math.radians(degrees)), 4 + 3 * math.sin(math.radians(degrees))))
        assert 2.5 - HAIR < math.dist(drag.at, (8, 4)) < 2.5
    assert drag.at == pytest.approx((8, 6.5), abs=0.1)


def test_a_quick_hand_does_not_tunnel_through_a_line():
    drag = holding(bench(mirror=[{"line": [[8, 1], [8, 7]]}]), "rod", (3, 4), 90)
    for _ in range(2):
        drag.slide_to((8.75, 4))
        assert drag.at == pytest.approx((8, 4), abs=HAIR)


def test_a_piece_lifts_over_a_wall_and_an_illegal_drop_returns():
    drag = pull(holding(bench(wall=[BLOCK]), "ball", (4, 3)), (7.5, 3))
    assert (drag.at, drag.objection is not None, drag.drop()) == ((7.5, 3), True, None)
    assert drag.objection == "overlaps the wall"
    drag.slide_to((6, 3))
    assert drag.at == pytest.approx((5.5, 3), abs=HAIR)
    assert pull(drag, (11, 3)).drop() == Shift(0, (11, 3), 0)


def test_lifting_by_hand_passes_through():
    drag = holding(bench(wall=[{"line": [[8, 1], [8, 7]]}]), "rod", (7.75, 4), 90)
    drag.slide_to((8.25, 4), lift=True)
    assert drag.drop() == Shift(0, (8.25, 4), 90)


def test_from_the_tray():
    level = bench(wall=[BLOCK])
    drag = Drag.from_tray(level, State(), "prism")
    drag.turn_to(0)
    assert drag.drop() is None
    drag.slide_to((7, 3))
    assert drag.drop() is None
    drag.slide_to((3, 3))
    assert drag.drop() == Place("prism", (3, 3), 0)
    with pytest.raises(MoveError, match="no more"):
        Drag.from_tray(level, checked_state(level, {}, [{"piece": "rod", "at": (3, y)} for y in (1, 2, 3)]), "rod")


def test_a_piece_that_misses_a_tight_place_by_less_than_a_step_goes_in():
    level = bench(wall=[{"polygon": box(2, 1, 4.5, 5)}, {"polygon": box(5.5, 1, 8, 5)}])
    drag = Drag.from_tray(level, State(), "ball")
    drag.slide_to((5.4, 3))
    assert drag.drop() is None
    drag.slide_to((5.2, 3.05))
    assert drag.drop() == Place("ball", (5, 3), 0)


def test_a_zone_holds_a_piece_until_the_hand_is_well_outside():
    drag = holding(bench(zone=[{"polygon": box(2, 2, 5.1, 5)}, {"polygon": box(9, 2, 12, 5)}]), "rod", (3, 3))
    assert pull(drag, (5.5, 3)).drop() == Shift(0, (5.1, 3), 0)
    assert (pull(drag, (7, 3)).objection, drag.drop()) == ("is outside every zone", None)
    assert pull(drag, (10, 3)).drop() == Shift(0, (10, 3), 0)


def test_turning_stops_at_contact_and_lifts_when_forced():
    drag = holding(bench(wall=[BLOCK]), "rod", (7.5, 4.6))
    drag.turn_to(45)
    assert (drag.at, drag.angle) == ((7.5, 4.6), pytest.approx(30, abs=0.2))
    drag.turn_to(90)
    assert drag.drop() is None
    drag.turn_to(170)
    assert drag.drop() == Shift(0, (7.5, 4.6), 170)


@pytest.mark.parametrize("hinge", [[], [{"line": [[7, 5.1], [8, 5.1]]}]])
def test_a_pivot_stops_at_contact_and_at_its_range(hinge):
    door = {"id": "door", "line": [[0, 0], [2, 0]], "at": [8, 5.1], "turn": [-50, 60.3]}
    level = bench(mirror=[door], wall=[{"polygon": box(6, 1, 12, 4.1)}, *hinge])
    drag = Drag.of_aim(level, State(), "door")
    drag.slide_to((3, 3))
    drag.turn_to(-45)
    assert (drag.at, (drag.angle + 180) % 360 - 180) == ((8, 5.1), pytest.approx(-30, abs=0.2))
    drag.turn_to(80)
    assert drag.drop() == Aim("door", 60.3)


def test_a_laser_snaps_and_an_untouched_one_makes_no_move():
    drag = Drag.of_aim(bench(), State(), "laser")
    assert drag.drop() is None
    drag.turn_to(-44)
    assert (drag.drop(), drag.state.aims) == (Aim("laser", 315), {"laser": 315})


def test_a_tight_fit_slides_in_its_slot():
    level = bench(wall=[{"polygon": box(2, 1, 12, 3.5)}, {"polygon": box(2, 4.5, 12, 6)}, {"line": [[8, 3], [8, 5]]}])
    assert pull(holding(level, "ball", (4, 4)), (8.25, 4)).at == pytest.approx((7.5, 4), abs=0.01)


def distance_from_line(point, start, end):
    (x, y), (x0, y0), (x1, y1) = ([Fraction(value) for value in pair] for pair in (point, start, end))
    return abs(float((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0))) / math.dist(start, end)


def test_flush_contact_leaves_a_few_ulps_at_any_slant():
    rng = np.random.default_rng(5)
    for angle in [0, 90, 45, *rng.uniform(0, 360, 25).tolist()]:
        level = bench(glass=[{"id": "slab", "polygon": box(-3, -1, 3, 0), "at": [10.3, 4.1], "angle": angle}])
        up = np.array([-math.sin(math.radians(angle)), math.cos(math.radians(angle))])
        state = apply(level, State(), Place("prism", (10.3, 4.1) + 1.2 * up, angle + rng.uniform(-8, 8)))
        drag = Drag.of_piece(level, state, 0)
        drag.slide_to(((10.3, 4.1) - 0.2 * up).tolist())
        state = apply(level, state, drag.drop())
        face, base = scenery(level)[0].outline.edges[2], movables(level, state)[0].outline.edges[0]
        assert max(distance_from_line(end, face[:2], face[2:4]) for end in (base[:2], base[2:4])) < 2**-51 * 16
        assert math.dist(*drag.flush) == pytest.approx(1.2)
        blocked = Drag.of_piece(level, state, 0)
        blocked.turn_to(blocked.angle + 2.5)
        assert blocked.drop() is None


def test_a_flush_piece_slides_along_and_comes_away():
    level = bench(glass=[BLOCK])
    drag = pull(holding(level, "prism", (6.5, 4.4)), (8.5, 4.2))
    assert (drag.at, drag.angle) == ((8.5, pytest.approx(4.4, abs=1e-14)), 0)
    assert drag.flush
    assert (pull(drag, (8.5, 4.75)).at, drag.flush) == ((8.5, 4.75), None)


@pytest.mark.parametrize(("kind", "gap"), [("glass", 0), ("wall", 2**-9)])
def test_a_mirror_silvers_glass_and_stands_off_a_wall_that_would_hide_it(kind, gap):
    level = bench(**{kind: [{"polygon": box(6, 1, 10, 4)}]})
    assert pull(holding(level, "rod", (8, 6)), (8, 4)).at == (8, 4 + gap)


def test_a_fibre_lines_up_with_another_of_its_width():
    fibers = [
        {"line": [[2, 4.07], [6.1, 4.07]], "width": 0.3},
        {"id": "link", "line": [[0, 0], [2, 0]], "width": 0.3, "tray": 1},
    ]
    assert pull(holding(bench(fiber=fibers), "link", (8, 4)), (6, 4)).at == pytest.approx((6.1, 4.07), abs=1e-14)


def with_socket():
    """Fibres that end one unit west, north and east of (8, 4), and an elbow that joins two of them."""
    ends = [{"line": [[8 + x, 4 + y], [8 + 3 * x, 4 + 3 * y]], "width": 0.4} for x, y in [(-1, 0), (0, 1), (1, 0)]]
    elbow = {"id": "elbow", "line": [[-1, 0], [0, 0], [0, 1]], "bend": 1, "width": 0.4, "tray": 1}
    return bench(fiber=[*ends, elbow])


@pytest.mark.parametrize("asked", [(8, 4), (7.8, 4.2), (7.8, 4), (8, 4.2)])
def test_a_piece_that_is_caught_on_corners_slides_into_its_socket(asked):
    drag = pull(holding(with_socket(), "elbow", (7.25, 4.75)), asked)
    assert drag.at == pytest.approx((8, 4), abs=1e-14) and drag.flush


@pytest.mark.parametrize("start", [-45, -135])
def test_a_piece_that_is_caught_on_corners_turns_into_its_socket(start):
    drag = holding(with_socket(), "elbow", (8, 4), start)
    for degrees in np.linspace(start, -90, 19).tolist():
        drag.turn_to(degrees)
    assert (drag.at, drag.angle) == (pytest.approx((8, 4), abs=1e-14), 270)


@pytest.mark.parametrize("angle", [90, 89, 85, 60])
@pytest.mark.parametrize("fine", [False, True])
def test_a_thin_piece_that_is_pressed_on_a_line_stays_on_its_side(angle, fine):
    drag = holding(bench(mirror=[{"line": [[8, 1], [8, 7]]}]), "rod", (6, 4), angle)
    for x in np.arange(6, 8.3, 0.01).tolist():
        drag.slide_to((x, 4), fine=fine)
        assert drag.at[0] < 8
