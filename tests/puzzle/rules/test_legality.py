from contextlib import nullcontext

import numpy as np
import pytest

from game.geometry.vectors import unit_vector
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.legality import legal
from game.puzzle.rules.moves import Aim, MoveError, Place, aimables, apply, checked_state
from tests.support.bench import bench, box, cluttered

BLOCK = {"polygon": box(6, 2, 10, 4)}
LINE = {"line": [[6, 4], [8, 4], [10, 4]]}
VEE = {"line": [[7, 3], [8, 4], [9, 3]]}
ROW = {"line": [[6, 2], [6, 6]], "copies": {"count": 3, "step": [2, 0]}}
DISC = {"circle": {"center": [8, 3], "radius": 1}}
ROOM = {"circle": {"center": [8, 4], "radius": 3}, "hollow": True}
SLANT = {"polygon": [[6.1, 2.3], [9.1, 5.3], [9.1, 2.3]]}


def fits(level, piece, at, angle):
    try:
        apply(level, State(), Place(piece, at, angle))
    except MoveError:
        single = False
    else:
        single = True
    assert legal(level, [piece], np.array([[[*at, angle]]], dtype=float)) == [single]
    return single


@pytest.mark.parametrize(
    ("scenery", "piece", "at", "angle", "allowed"),
    [
        (BLOCK, "prism", (8, 4.3), 0, True),
        (BLOCK, "prism", (8, 4.3 - 1e-8), 0, False),
        (BLOCK, "prism", (8, 3), 0, False),
        (BLOCK, "rod", (8, 4), 180, True),
        (BLOCK, "rod", (8, 5), 90, True),
        (BLOCK, "rod", (8, 3), 0, False),
        (BLOCK, "rod", (8, 4), 0.001, False),
        (BLOCK, "ball", (8, 4.5), 17, True),
        (BLOCK, "ball", (8, 4.499), 17, False),
        (BLOCK | {"hollow": True}, "prism", (8, 2.3), 0, True),
        (BLOCK | {"hollow": True}, "rod", (7, 2), 0, True),
        (BLOCK | {"hollow": True}, "rod", (8, 3), 90, True),
        (BLOCK | {"hollow": True}, "rod", (8, 3.1), 90, False),
        (BLOCK | {"hollow": True}, "rod", (6, 2), 45, False),
        (BLOCK | {"hollow": True}, "rod", (6, 2), -45, True),
        (LINE, "rod", (8, 4), 0, True),
        (LINE, "rod", (7, 5), 90, True),
        (LINE, "rod", (6, 4), 20, True),
        (LINE, "rod", (7, 4), 90, False),
        (LINE, "rod", (8, 4), 90, False),
        (LINE, "ball", (8, 4), 0, False),
        (ROW, "rod", (7, 4), 0, True),
        (ROW, "rod", (7.1, 4), 0, False),
        (VEE, "rod", (8, 4), 0, True),
        (VEE, "rod", (8, 4), 90, False),
        (DISC, "ball", (8.9, 4.2), 0, True),
        (DISC, "ball", (8.9, 4.199), 0, False),
        (ROOM, "ball", (9.5, 6), 31, True),
        (ROOM, "ball", (9.5, 6.001), 31, False),
        (ROOM, "rod", (8, 7), 0, True),
        (SLANT, "rod", (7.7, 3.9), 45, True),
        ({"polygon": box(7.9, 3.9, 8.1, 4.1)}, "ball", (8, 4), 0, False),
        (BLOCK, "ball", (1, 8.3), 0, False),
        (BLOCK, "rod", (15, 8.5), 0, False),
    ],
)
def test_pieces_may_touch_and_not_overlap(scenery, piece, at, angle, allowed):
    assert fits(bench(wall=[scenery]), piece, at, angle) == allowed


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize("kind", [{}, {"hollow": True}])
def test_touching_holds_at_any_slant_and_scale(scale, kind):
    for angle in np.random.default_rng(1).uniform(0, 360, 12).tolist():
        wall = {"polygon": box(-2 * scale, -2 * scale, 2 * scale, 0), "at": [8 * scale, 4 * scale], "angle": angle}
        rod = {"id": "rod", "line": [[-scale, 0], [scale, 0]], "tray": 1}
        level = Level.model_validate({"size": [16 * scale, 9 * scale], "wall": [wall | kind], "mirror": [rod]})
        cos, sin = unit_vector(angle)
        at = (8 + 0.3 * cos) * scale, (4 + 0.3 * sin) * scale
        assert fits(level, "rod", at, angle)
        assert not fits(level, "rod", at, angle + 1e-5)


def test_pieces_are_solid_to_each_other():
    level = bench()
    state = apply(level, State(), Place("prism", (8, 4)))
    assert len(apply(level, state, Place("prism", (8, 3.4), 180)).placed) == 2
    with pytest.raises(MoveError, match="overlaps glass 'prism'"):
        apply(level, state, Place("prism", (8, 4)))


@pytest.mark.parametrize(
    ("second", "allowed"), [((8, 4, 0), False), ((9, 4, 180), False), ((10, 4, 0), True), ((8, 5, 90), True)]
)
def test_thin_pieces_meet_and_do_not_stack(second, allowed):
    level, (x, y, angle) = bench(), second
    assert legal(level, ["rod", "rod"], np.array([[(8, 4, 0), second]], dtype=float)) == [allowed]
    with nullcontext() if allowed else pytest.raises(MoveError, match="overlaps mirror 'rod'"):
        apply(level, apply(level, State(), Place("rod", (8, 4))), Place("rod", (x, y), angle))


def test_thin_pieces_do_not_stack_at_a_slant_either():
    for angle in range(1, 180, 7):
        cos, sin = unit_vector(angle)
        assert not legal(bench(), ["rod", "rod"], np.array([[(8, 4, angle), (8 + cos, 4 + sin, angle + 180)]]))


def test_a_zone_holds_the_origin_and_its_border():
    level = bench(zone=[{"polygon": [[2.1, 2.3], [5.1, 5.3], [5.1, 2.3]]}, {"circle": {"center": [9, 4], "radius": 1}}])
    assert all(fits(level, "rod", at, 0) for at in [(5, 3), (3.7, 3.9), (9.6, 4.8), (9, 4)])
    with pytest.raises(MoveError, match="outside every zone"):
        apply(level, State(), Place("rod", (3.7, 3.901)))


def test_a_pivot_turns_in_its_mount_and_not_into_anything_else():
    door = {"id": "door", "line": [[0, 0], [2, 0]], "at": [8, 5], "turn": True}
    level = bench(mirror=[door], wall=[BLOCK | {"id": "block"}, {"circle": {"center": [8, 5], "radius": 0.2}}])
    assert apply(level, State(), Aim("door", -30)).aims == {"door": -30}
    with pytest.raises(MoveError, match="overlaps wall 'block'"):
        apply(level, State(), Aim("door", -31))
    with pytest.raises(MoveError, match="overlaps glass 'ball'"):
        apply(level, apply(level, State(), Place("ball", (8, 7))), Aim("door", 90))


def test_a_batch_agrees_with_single_plays():
    door = {"id": "door", "line": [[-1, 0], [1, 0]], "at": [10.5, 4.5], "turn": [-60, 80]}
    level = bench(mirror=[door], wall=[BLOCK, {"line": [[3, 6], [5, 7]]}], zone=[{"polygon": box(2.5, 1, 14, 8)}])
    pieces, rng = ["rod", "rod", "prism", "ball", "hook"], np.random.default_rng(2)
    poses = rng.integers((8, 4, 0), (56, 36, 8), (400, 5, 3)) * (0.25, 0.25, 45)
    poses[rng.random((400, 5)) < 0.4] = np.nan
    aims = rng.uniform(-70, 70, (400, 2))

    def allowed(aim, row):
        placed = [{"piece": p, "at": (x, y), "angle": a} for p, (x, y, a) in zip(pieces, row, strict=True) if x == x]
        try:
            return bool(checked_state(level, dict(zip(aimables(level), aim, strict=True)), placed))
        except MoveError:
            return False

    expected = [allowed(aim, row) for aim, row in zip(aims, poses, strict=True)]
    assert legal(level, pieces, poses, aims).tolist() == expected
    assert 40 < sum(expected) < 360


@pytest.mark.parametrize("piece", [piece.id for piece in cluttered().pieces])
def test_a_large_batch_agrees_with_small_ones(piece):
    level, poses = cluttered(), np.random.default_rng(3).uniform(0, (16, 9, 360), (600, 1, 3))
    assert (
        legal(level, [piece], poses) == np.hstack([legal(level, [piece], few) for few in np.split(poses, 15)])
    ).all()
