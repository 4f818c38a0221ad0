"""Boards, rails, zones for certain pieces, lasers in the tray, and pieces of several optics."""

import numpy as np
import pytest
from pytest import approx

import game
from game import Level, MoveError
from game.puzzle.rules.legality import holes_for, legal, nearest_allowed
from game.puzzle.rules.moves import Swap, apply, checked_state

LASER = {"id": "laser", "at": [1, 3], "angle": 10}
FLAP = {"id": "flap", "tray": 2, "line": [[-0.3, 0], [0.3, 0]], "angle": 45}
CUP = {"id": "cup", "tray": 2, "line": [[0.2, -0.1], [0.2, 0.1]]}


def level(**tables):
    return Level(**{"size": [13, 7.5], "laser": [LASER], "mirror": [FLAP], "wall": [CUP]} | tables)


def refusal(made, *placed, **aim):
    """Why a play is refused, or nothing. The batch check must agree."""
    aims = np.array([[aim.get(part.id, part.opening_angle) for part in (*made.mounted_lasers, *made.pivots)]], float)
    poses = np.array([[pose for _, *pose in placed]], float).reshape(1, -1, 3)
    is_legal = legal(made, [name for name, *_ in placed], poses, aims)[0]
    try:
        game.trace(made, aim=aim, place=[{"piece": name, "at": [x, y], "angle": angle} for name, x, y, angle in placed])
    except MoveError as error:
        assert not is_legal
        return str(error)
    assert is_legal
    return ""


@pytest.mark.parametrize("board", [{"step": 0.1, "turn": 90}, {"holes": [[4.3, 5], [6, 6]], "turn": 90}])
def test_a_board_allows_only_its_holes_and_steps(board):
    made = level(board=board)
    assert refusal(made, ("flap", 4.3, 5, -45), laser=190) == ""
    assert "is in no hole" in refusal(made, ("flap", 4.35, 5, 45))
    assert "in steps of 90° from 45°" in refusal(made, ("flap", 4.3, 5, 90))
    assert "in steps of 90° from 10°" in refusal(made, laser=90)
    assert "a hole that is taken" in refusal(made, ("cup", 6, 6, 0), ("cup", 6, 6, 180))


def test_a_pose_that_is_on_a_board_on_paper_is_made_exact():
    state = checked_state(level(board={"step": 0.1}), {}, [{"piece": "flap", "at": [0.1 * 43, 5], "angle": 45 + 1e-12}])
    assert (state.placed[0].at, state.placed[0].angle) == ((4.3, 5), 45)


def test_zones_and_solids_apply_on_a_board():
    made = level(board={"step": 2}, zone=[{"rectangle": [[4, 4], [6, 6]]}], target=[{"at": [6, 6]}])
    assert holes_for(made).tolist() == [[4, 4], [6, 4], [4, 6], [6, 6]]
    assert nearest_allowed(made, "flap", (9, 4.9)) == (6, 4)
    assert "outside every zone" in refusal(made, ("flap", 8, 4, 45))
    assert "overlaps target" in refusal(made, ("flap", 6, 6, 45))


def test_a_swap_exchanges_places_and_keeps_angles():
    made = level(board={"step": 1})
    state = checked_state(made, {}, [{"piece": "flap", "at": [4, 4], "angle": 45}, {"piece": "cup", "at": [7, 5]}])
    assert [(each.at, each.angle) for each in apply(made, state, Swap(0, 1)).placed] == [((7, 5), 45), ((4, 4), 0)]


def test_a_zone_may_take_only_certain_pieces():
    made = level(zone=[{"rectangle": [[4, 4], [6, 6]], "takes": "cup"}, {"rectangle": [[8, 4], [10, 6]]}])
    assert refusal(made, ("cup", 5, 5, 0), ("flap", 9, 5, 45), ("cup", 8, 4, 0)) == ""
    assert refusal(made, ("flap", 5, 5, 45)).endswith("is outside every zone that takes it")


def test_a_rail_takes_the_place_of_the_zones():
    made = level(mirror=[FLAP | {"rail": [[3, 1], [6, 2], [6, 7]]}], zone=[{"rectangle": [[8, 4], [10, 6]]}])
    assert refusal(made, ("flap", 3.9, 1.3, 0), ("cup", 9, 5, 0)) == ""
    assert refusal(made, ("flap", 9, 5, 0)).endswith("is off its rail")
    assert refusal(made, ("flap", *nearest_allowed(made, "flap", (4.4, 0.3)), 0)) == ""


def test_no_piece_may_overlap_a_driven_part_in_any_pose():
    door = {"line": [[0, -1], [0, 1]], "at": [5, 5], "when": "a", "move": {"when": "a", "at": [9, 5], "angle": 90}}
    made = level(wall=[door], switch=[{"id": "a", "at": [12, 7]}])
    assert [bool(refusal(made, ("flap", x, y, 45))) for x, y in ((5, 5), (9.5, 5), (9, 5.6), (12, 7))] == [1, 1, 0, 1]


@pytest.mark.parametrize(("angle", "place"), [(45, (5, 5)), (225, (5.1, 5.1)), (135, (9, 5))])
def test_a_thin_piece_may_not_lie_along_a_driven_part(angle, place):
    door = {"line": FLAP["line"], "at": [5, 5], "angle": 45, "move": {"when": "a", "at": [9, 5], "angle": -45}}
    made = level(wall=[door], switch=[{"id": "a", "at": [12, 7]}])
    assert "overlaps wall" in refusal(made, ("flap", *place, angle))


def test_a_laser_in_the_tray_shines_only_where_it_is_placed():
    made = Level(laser=[{"id": "lamp", "tray": 2, "power": 0.5}], target=[{"at": [8, 4], "needs": 1}])
    both = [{"piece": "lamp", "at": [2, 4]}, {"piece": "lamp", "at": [8, 1], "angle": 90}]
    assert [game.trace(made, place=both[:count]).energy["targets"] for count in range(3)] == [0, 0.5, 1]
    assert "overlaps laser" in refusal(made, ("lamp", 2, 4, 0), ("lamp", 2.3, 4, 0))
    with pytest.raises(MoveError, match="no laser or pivot 'lamp'"):
        game.trace(made, aim={"lamp": 0})


@pytest.mark.parametrize("top", [{"line": [[-0.3, 0], [0.3, 0]]}, {"polygon": [[-0.3, 0], [0.3, 0], [0, 0.2]]}])
def test_optics_that_are_part_of_a_piece_move_and_collide_with_it(top):
    periscope = [{"id": "scope", "tray": 1, "line": [[-0.2, -0.2], [0.2, 0.2]]}]
    periscope.append(top | {"part_of": "scope", "at": [0, 2], "angle": 45 + 180})
    made = level(laser=[LASER | {"angle": 0}], mirror=periscope, wall=[{"line": [[7, 1], [7, 4]]}])
    if "line" in top:
        assert game.trace(made, place=[{"piece": "scope", "at": [4, 3]}]).segments[-1] == approx([4, 5, 13, 5])
    assert refusal(made, ("scope", 4, 3, 0)) == ""
    assert "overlaps wall" in refusal(made, ("scope", 5, 3, -90))
    assert "overlaps wall" in refusal(made, ("scope", 7, 3, 0))


def test_a_target_may_want_several_colours_at_once():
    def shone(*colors):
        lasers = [{"at": [1, 4], "color": color, "power": 0.5} for color in colors]
        return game.trace(Level(laser=lasers, target=[{"id": "t", "at": [8, 4], "colors": ["red", "blue"]}]))

    assert shone("red", "blue", "green").solved
    assert shone("red", "blue", "green").energy == {
        "emitted": 1.5,
        "targets": 1,
        "absorbed": 0.5,
        "escaped": 0,
        "cut": 0,
    }
    assert shone("red", "red").targets == {"t": 0}
    assert (
        shone("red").verdict.shortfall == "red-blue target: 0% of 25% (it wants red and blue at once, and lacks blue)"
    )
