"""Turning what is seated, blocked or round."""

import pygame
import pytest

from game import load_level
from game.files.level.catalog import campaign
from game.puzzle.model.state import Placement, State
from tests.support.bench import bench, box
from tests.support.player import Player


def holding(level, piece, at, angle=0):
    player = Player(level, state=State(placed=(Placement(piece=piece, at=at, angle=angle),)))
    player.key(pygame.K_TAB, times=len(player.session.turnables) + 1)
    assert player.session.selected == 0
    return player


def elbow():
    level = load_level(next(entry.path for entry in campaign() if entry.id == "patch-bay"))
    return holding(level, "elbow", (3.5, 4.5), 90)


def pose(player):
    (placed,) = player.session.state.placed
    return pytest.approx((*placed.at, placed.angle % 360), abs=1e-12)


@pytest.mark.parametrize("pause", [0, 1])
def test_a_seated_elbow_goes_from_fit_to_fit(pause):
    player = elbow()
    for key, angle in (pygame.K_q, 180), (pygame.K_q, 270), (pygame.K_q, 0), (pygame.K_e, 270):
        player.key(key)
        player.wait(pause)
        assert pose(player) == (3.5, 4.5, angle) and not player.session.drag


def test_the_wheel_does_the_same_over_it_and_while_it_is_carried():
    player = elbow()
    player.move(player.pixel((3.5, 4.5)))
    player.roll(-1)
    assert pose(player) == (3.5, 4.5, 0)
    x, y = player.pointer
    player.down((x, y))
    player.move((x + 7, y))
    player.roll(1)
    player.up()
    assert pose(player) == (3.5, 4.5, 90)


SQUARE = {"id": "tile", "polygon": box(-1, -0.5, 1, 0.5), "tray": 1}
SLOT = [{"polygon": box(2, 2, 8, 3.5)}, {"polygon": box(2, 4.5, 8, 6)}]


def test_with_no_other_fit_in_its_range_it_takes_the_next_free_angle():
    arm = {"id": "arm", "polygon": box(1, -0.25, 2, 0.25), "tray": 1, "turn": [0, 120]}
    jaws = [{"polygon": box(6.5, 4.25, 7, 4.5)}, {"polygon": box(6.5, 3.5, 7, 3.75)}]
    player = holding(bench(glass=[arm], wall=jaws), "arm", (5, 4))
    player.key(pygame.K_q)
    assert pose(player) == (5, 4, 30)


def test_what_has_no_room_at_any_angle_says_so():
    player = holding(bench(glass=[SQUARE | {"turn": [-90, 90]}], wall=SLOT), "tile", (5, 4))
    player.key(pygame.K_q)
    assert pose(player) == (5, 4, 0) and player.session.refusal == "There is no room to turn it here."


def test_what_is_blocked_one_way_names_the_obstacle_in_british_english():
    player = holding(bench(fiber=[{"line": [[5.5, 4.15], [8, 4.15]], "width": 0.3}]), "rod", (5, 4))
    player.key(pygame.K_q)
    assert pose(player) == (5, 4, 0) and player.session.refusal == "Turned that way, it overlaps the fibre."
    player.key(pygame.K_e)
    assert pose(player) == (5, 4, 357.5) and not player.session.refusal


@pytest.mark.parametrize(
    ("shape", "knobs"),
    [
        ({"circle": {"radius": 0.5}}, 0),
        ({"ellipse": {"radii": [0.5, 0.5]}}, 0),
        ({"path": "M 1 0 A 1 1 0 0 1 -1 0 A 1 1 0 0 1 1 0 Z"}, 0),
        ({"circle": {"center": [0.2, 0], "radius": 0.5}}, 2),
        ({"ellipse": {"radii": [0.5, 0.51]}}, 2),
        ({"path": "M 1 0 A 1 1 0 0 1 -1 0 Z"}, 2),
        ({"regular": {"sides": 24, "radius": 0.5}}, 2),
    ],
)
def test_only_a_piece_that_turning_changes_has_knobs_and_turns(shape, knobs):
    player = holding(bench(glass=[{"id": "bead", "tray": 1, **shape}]), "bead", (5, 4))
    assert len(player.grip(0).knobs(player.camera)) == knobs
    player.key(pygame.K_q)
    assert pose(player) == (5, 4, 2.5 * bool(knobs))


def test_a_round_pivot_is_not_offered():
    drum = {"id": "drum", "circle": {"radius": 1}, "at": [5, 4], "turn": True}
    assert Player(bench(mirror=[drum])).session.turnables == ["laser"]
