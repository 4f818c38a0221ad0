"""`trace_many` gives for each play what `trace` does."""

import numpy as np
import pytest

import game
from game.files.level.catalog import campaign
from game.puzzle.model.bodies import has_turning_axes, mounted_dials

BANK = {
    "laser": [{"id": "laser", "at": [2, 2], "angle": 0, "turn": [0, 90]}],
    "mirror": [{"line": [[4, 8], [12, 8]]}, {"id": "piece", "line": [[-1, 0], [1, 0]], "tray": 1}],
    "target": [{"id": "goal", "at": [14, 4]}],
}


def assert_agrees(level, plays):
    results = game.trace_many(level, plays, skip_illegal=True)
    assert len(results) == len(plays)
    for row, play in enumerate(plays):
        powers = [{name: column[row] for name, column in each.items()} for each in (results.targets, results.gems)]
        found = results.legal[row], results.solved[row], results.stars[row]
        try:
            result = game.trace(level, **play)
        except game.MoveError:
            assert found == (False, False, 0) and np.isnan(list(powers[0].values())).all(), play
        else:
            assert (*found, *powers) == (True, result.solved, result.stars, result.targets, result.gems), play
    return results


def plays_near_the_solution(level, count):
    rng, solution = np.random.default_rng(0), level.solution
    step = (level.board.step or 1) if level.board else 0.02

    def moved(value, by):
        return value + by * rng.choice([-1, 0, 1], p=[0.1, 0.8, 0.1])

    plays = [{}, {"aim": dict(solution.aim), "place": solution.place}]
    for _ in range(count):
        place = [
            each.model_dump() | {"at": [moved(x, step) for x in each.at], "angle": moved(each.angle, 45)}
            for each in rng.permutation(np.array([None, *solution.place], object))
            if each and rng.random() < 0.9
        ]
        plays.append({"aim": {name: moved(aim, 22.5) for name, aim in solution.aim.items()}, "place": place})
    return plays


@pytest.mark.parametrize("name", ["bank-shot", "airlock"])
def test_it_agrees_near_the_solution(name):
    level = game.load_level(name)
    assert assert_agrees(level, plays_near_the_solution(level, 40)).solved[1]


def test_it_agrees_on_dials():
    level = game.build_level(
        {
            "laser": [{"at": [1, 4], "angle": 0, "polarization": "s"}],
            "polarizer": [
                {"id": "fixed", "line": [[10, 3], [10, 5]], "passes": 90, "dial": 15},
                {"id": "loose", "line": [[0, -1], [0, 1]], "passes": 10, "dial": True, "tray": 1},
            ],
            "target": [{"at": [14, 4], "needs": 0.2}],
        }
    )
    assert has_turning_axes(level) and mounted_dials(level)
    pieces = [[], *([{"piece": "loose", "at": [5, 4], "axis": axis}] for axis in (None, 45, 200.5))]
    results = assert_agrees(level, [{"aim": {"fixed": a}, "place": p} for a in (0, 7, 90, 195) for p in pieces])
    assert results.solved.any() and not results.legal.all()


@pytest.mark.slow
def test_it_agrees_on_the_whole_campaign():
    for entry in campaign():
        level = game.load_level(entry.path)
        assert assert_agrees(level, plays_near_the_solution(level, 6)).solved[1], entry.id


def test_a_play_too_long_for_a_batch_is_traced_alone():
    laser = {"id": "laser", "at": [2, 2], "angle": 20, "spread": 10, "rays": 1400}
    room = [{"polygon": [[1, 1], [15, 1], [15, 8], [1, 8]]}]
    level = game.build_level({"max_bounces": 99, "laser": [laser], "mirror": room, "gem": [{"at": [8, 4]}]})
    assert assert_agrees(level, [{"aim": {"laser": 50}}]).gems["gem1"][0] > 0


def test_every_kind_of_bad_value_is_illegal():
    values = [40, np.float32(40), 91, True, "40", None, float("nan"), float("inf"), 10**400, [40]]
    level, piece = game.build_level(BANK), {"piece": "piece", "at": [8, 2]}
    for value in values:
        assert_agrees(level, [{"aim": {"laser": 40.0}}, {"aim": {"laser": value}}])
    places = [[piece], [piece] * 2, [piece | {"at": [8, 8], "angle": 90}], [piece | {"at": [99, 0]}], [{"at": [1, 1]}]]
    results = assert_agrees(level, [{"aim": {"lazer": 1}}, *({"place": place} for place in places)])
    assert results.legal.tolist() == [False, True, False, False, False, False]


def test_the_first_illegal_play_is_named():
    with pytest.raises(game.MoveError, match="play 2: 'laser' turns only from 0° to 90°, not to 100°"):
        game.trace_many(game.build_level(BANK), ({"aim": {"laser": aim}} for aim in range(0, 200, 50)))


@pytest.mark.parametrize(
    ("plays", "words"),
    [
        ({"aim": {}}, r"game\.trace\("),
        ([{"laser": 4}], "play 0: .*'aim' and 'place'"),
        ([{}, {"aim": 4}], "play 1: aim"),
    ],
)
def test_a_malformed_play_is_never_skipped(plays, words):
    with pytest.raises(game.MoveError, match=words):
        game.trace_many(game.build_level(BANK), plays, skip_illegal=True)


def test_no_plays_and_no_targets():
    assert game.trace_many(game.build_level(BANK), []).targets["goal"].shape == (0,)
    assert game.trace_many(game.build_level({}), [{}]).solved.tolist() == [False]
    assert_agrees(game.build_level({"target": [{"at": [1, 1]}]}), [{}])
