import pytest

import game
from game.puzzle.model.state import Placement, State
from game.solver.budget import Budget
from game.solver.search.luck import luck
from game.solver.search.random_search import search
from game.solver.solve import solve
from tests.support.solver.puzzles import MIRROR, PERISCOPE_SOLUTION, bank_shot, level, periscope

FIXED_LASER = {"at": [1, 2], "angle": 0, "turn": False}

PUZZLES = {
    "two mirrors": periscope(),
    "a splitter and a mirror": level(
        laser=[FIXED_LASER],
        mirror=[MIRROR | {"tray": 1}],
        splitter=[MIRROR | {"id": "half", "tray": 1}],
        target=[{"at": [5, 8]}, {"at": [13, 7]}],
    ),
    "a chain of pivots": level(
        laser=[FIXED_LASER],
        mirror=[MIRROR | {"id": f"at{x}", "at": [x, y], "turn": True} for x, y in [(5, 2), (4, 7), (11, 7.5)]],
        wall=[{"rectangle": [[7, 0], [8, 6.5]]}],
        target=[{"at": [11, 1]}],
    ),
    "two lasers": bank_shot(
        solution=None,
        laser=[{"at": [2, 2], "angle": 0}, {"at": [2, 4], "angle": 0}],
        target=[{"at": [14, 2], "needs": 2}],
    ),
    "a ball that focuses": level(
        laser=[FIXED_LASER | {"rays": 7, "width": 0.8}],
        glass=[{"id": "ball", "circle": {"radius": 1}, "tray": 1}],
        target=[{"at": [9, 2], "radius": 0.08, "needs": 0.8}],
    ),
    "a zone beside the beam": periscope(zone=[{"rectangle": [[3, 1.7], [5, 1.9]]}, {"rectangle": [[3, 7], [5, 8]]}]),
    # Only glass that touches lets the light out of the slab's floor.
    "a flush tap": level(
        fresnel=False,
        laser=[{"at": [2, 5.8], "angle": -20, "turn": False}],
        glass=[
            {"rectangle": [[1, 5], [8, 6]]},
            {"id": "tap", "polygon": [[-0.7, 0], [0.7, 0], [0.7, -1]], "tray": 1},
        ],
        wall=[{"line": [[8, 4.9], [8, 6.1]]}],
        target=[{"at": [10.5, 1.7], "radius": 0.5}],
    ),
}


@pytest.mark.parametrize("name", PUZZLES)
def test_what_is_found_wins_in_the_game(name):
    found = search(PUZZLES[name], Budget(100_000))
    assert game.trace(PUZZLES[name], aim=found.aims, place=found.placed).solved


def test_the_seed_decides_the_result_and_the_stored_solution_has_no_say():
    first, again = (search(periscope(**keys), Budget(100_000), seed=7) for keys in ({}, {"solution": None}))
    assert first == again != search(periscope(), Budget(100_000), seed=8)


def test_a_search_that_finds_nothing_says_nothing_more():
    budget = Budget(4000)
    report = solve(periscope(mirror=[MIRROR | {"tray": 1}]), budget)
    assert (report.solvable, report.proved, report.solution) == (None, False, None)
    assert 4000 <= budget.spent < 6000


def test_no_more_pieces_are_used_than_allowed():
    assert search(periscope(), Budget(5000), most_pieces=1) is None


def test_the_pieces_of_the_start_stay_put():
    first = Placement(**PERISCOPE_SOLUTION[0] | {"at": (3, 1.5)})
    assert search(periscope(), Budget(50_000), start=State(placed=(first,))).placed[0] == first


def test_pieces_stay_in_their_zones():
    zones = [{"rectangle": [[4.5, 1], [5, 2]]}, {"circle": {"center": [2, 8], "radius": 0.4}}]
    xs = sorted(placed.at[0] for placed in search(periscope(zone=zones), Budget(50_000)).placed)
    assert 1.6 <= xs[0] <= 2.4 and 4.5 <= xs[1] <= 5


@pytest.mark.parametrize("keys", [{"zone": [{"rectangle": [[1, 5], [2, 6]]}]}, {"laser": []}, {"min_power": 1}])
def test_a_search_with_nothing_to_go_on_still_ends(keys):
    assert solve(periscope(**keys), Budget(3000)).solution is None


def test_a_level_with_nothing_to_move_is_settled_by_one_trace():
    report = solve(level(laser=[FIXED_LASER], target=[{"at": [5, 5]}]), Budget(10))
    assert (report.solvable, report.proved) == (False, True)


def test_a_cancelled_search_stops():
    budget = Budget(cancelled=lambda: budget.spent > 1000)
    assert search(periscope(), budget, most_pieces=1) is None
    assert budget.spent < 3000


def test_progress_runs_up_to_one():
    shares = []
    solve(periscope(mirror=[MIRROR | {"tray": 1}]), Budget(4000, progress=shares.append))
    assert shares == sorted(shares) and shares[0] < 0.2 and shares[-1] == 1


def test_the_luck_of_two_aims_is_the_product_of_their_own():
    lasers = [{"at": [6, 4], "angle": 90}, {"at": [10, 4], "angle": 90}]
    both = level(laser=lasers, target=[{"at": [8, 4], "radius": 1, "needs": 2}])
    assert luck(both, Budget(30_000)) == pytest.approx((60 / 360) ** 2, rel=0.15)
