import math

import numpy as np
import pytest
import shapely

from game.puzzle.dragging.collision import Surroundings
from game.puzzle.dragging.drag import Drag
from game.puzzle.model.state import State
from game.puzzle.rules.moves import apply
from game.puzzle.rules.solids import fixtures, movable_solids, posed_pivots
from tests.support.bench import cluttered

LEVEL = cluttered()
PIECES = [piece.id for piece in LEVEL.pieces]


@pytest.mark.parametrize("piece", PIECES)
def test_a_sweep_stops_just_short_of_the_first_contact(piece):
    rng, mover, pivots = np.random.default_rng(1), movable_solids(LEVEL)[piece], posed_pivots(LEVEL, State())
    around = Surroundings(LEVEL, mover, pivots)
    solid = shapely.GeometryCollection([each.shape for each in (*fixtures(LEVEL).solids, *pivots)])
    stops = 0
    while stops < 12:
        start = mover.posed(tuple(rng.uniform(0, (16, 9))), rng.uniform(0, 360))
        if solid.distance(start.shape) < around.skin:
            continue
        is_turn = rng.random() < 0.7
        at = start.at if is_turn else tuple(start.at + rng.normal(0, 2, 2))
        goal = mover.posed(at, start.angle + is_turn * rng.uniform(-170, 170))
        reached, contact = around.approach(start, goal, slides=True)
        assert math.dist(reached.at, goal.at) <= math.dist(start.at, goal.at)
        assert solid.distance(reached.shape) > around.skin / 5
        if contact:
            stops += 1
            assert solid.distance(shapely.Point(contact)) < around.skin / 5
            assert not is_turn or solid.distance(reached.shape) < 1.5 * around.skin
        if is_turn:
            way = np.linspace((*start.at, start.angle), (*reached.at, reached.angle), 20)
            assert not any(solid.intersects(mover.posed((x, y), angle).shape) for x, y, angle in way.tolist())


@pytest.mark.parametrize("piece", PIECES)
def test_no_slide_however_long_leaves_a_room(piece):
    rng, resting = np.random.default_rng(2), movable_solids(LEVEL)[piece].posed((12.5, 3.5), 10)
    around, room = Surroundings(LEVEL, resting, []), shapely.Point(12.5, 3.5).buffer(2.5, quad_segs=256)
    for goal in rng.normal((12.5, 3.5), 6, (6, 2)).tolist():
        resting, _ = around.approach(resting, resting.posed(tuple(goal), rng.uniform(0, 360)), slides=True)
        assert room.contains(resting.shape)


@pytest.mark.parametrize("seed", range(2))
def test_a_wild_hand_makes_only_legal_moves(seed):
    rng, state, stops = np.random.default_rng(seed), State(), 0
    for piece in PIECES:
        drag, hand = Drag.from_tray(LEVEL, state, piece), rng.uniform((1, 1), (15, 8))
        for _ in range(40):
            hand = (hand + rng.normal(0, 0.5, 2)).clip(0, (16, 9))
            drag.slide_to(hand.tolist(), fine=rng.random() < 0.2, lift=rng.random() < 0.05)
            if rng.random() < 0.3:
                drag.turn_to(drag.angle + rng.normal(0, 20))
            if move := drag.drop():
                assert apply(LEVEL, state, move) == drag.state
            stops += drag.contact is not None
        state = drag.state if move else state
    assert stops > 20
