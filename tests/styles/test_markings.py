from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely

import game
from game.files.level.reader import level_from_data
from game.files.svg import level_svg
from game.puzzle.model.state import State
from game.styles.markings.letters import switch_letters
from game.styles.markings.machine import driven_parts, table_markings
from game.styles.markings.routing import cheapest_path
from game.styles.markings.wire_layout import MOST_WIRES, wire_layout


def machine(seed, count=6, scale=1):
    """Switches and doors on the holes of a board, wired at random."""
    random = np.random.default_rng(seed)
    spots = (scale * random.permutation([(x, y) for x in range(2, 15, 2) for y in range(1, 9, 2)])).tolist()
    switches = [{"id": f"s{k}", "at": spots[k], "radius": 0.25 * scale} for k in range(count)]
    doors = [
        {"line": [[0, -0.4 * scale], [0, 0.4 * scale]], "at": spots[count + k], "unless": f"s{k}"}
        | ({"when": f"s{(k + 1) % count}"} if k % 3 == 0 else {})
        for k in range(count)
    ]
    return level_from_data(
        {"size": [16 * scale, 9 * scale], "board": {"step": scale}, "switch": switches, "wall": doors}
    )


def test_the_router_goes_round_what_is_dear():
    costs, (starts, ends) = np.ones((2, 9, 5)), np.full((2, 2, 9, 5), np.inf)
    costs[:, 4, :4], starts[:, 0, 0], ends[:, 8, 0] = 1000, 0, 0
    assert cheapest_path(costs, starts, ends) == [(0, 0), (0, 4), (8, 4), (8, 0)]


@pytest.mark.parametrize("seed", range(8))
def test_wires_are_square_reach_their_tags_and_do_not_lie_on_each_other(seed):
    level = machine(seed)
    places, wires = wire_layout(level)
    tags = {
        (condition, round(x + offset, 6), round(y, 6))
        for gate, (x, y) in places.items()
        for condition, offset in zip(gate.conditions, gate.offsets, strict=True)
    }
    assert len(tags) == 8
    assert {(wire.condition, *wire.corners[-1].round(6)) for wire in wires} == tags
    switches = {switch.id: switch.at for switch in level.switch}
    for wire in wires:
        assert all(min(abs(stop - start)) < 1e-9 for start, stop in pairwise(wire.corners))
        assert wire.is_branch or wire.corners[0] == pytest.approx(switches[wire.condition.switch])
    for one, other in combinations(wires, 2):
        if one.condition.switch != other.condition.switch:
            assert (shapely.LineString(one.corners) & shapely.LineString(other.corners)).length == 0


@pytest.mark.parametrize("seed", range(8))
def test_wires_run_between_the_holes(seed):
    for wire in wire_layout(machine(seed)).wires:
        for start, stop in pairwise(wire.corners):
            across = start[abs(stop - start).argmin()]
            assert abs(across - round(across)) > 0.1 or abs(stop - start).max() < 1


def test_wires_do_not_depend_on_the_levels_unit():
    for small, large in zip(wire_layout(machine(1)).wires, wire_layout(machine(1, scale=1024)).wires, strict=True):
        assert small.corners == pytest.approx(large.corners)


def test_past_the_most_wires_every_switch_still_has_letters_of_its_own():
    count = MOST_WIRES + 1
    switches = [{"id": f"s{k}", "at": [1 + k % 14, 1 + k // 14]} for k in range(count)]
    doors = [{"line": [[0.2 * k + 1, 7], [0.2 * k + 1, 8]], "when": f"s{k}"} for k in range(count)]
    level = level_from_data({"switch": switches, "wall": doors})
    assert len(set(switch_letters(level).values())) == count
    assert not wire_layout(level).wires
    assert level_svg(level, State(), None).count('class="switch"') == count


@pytest.mark.parametrize(
    "text",
    [
        "board = { holes = [] }",
        "board = { holes = [[3, 3]] }\nzone = [{ rectangle = [[20, 20], [21, 21]], takes = 'a' }]",
        "size = [100, 0.1]\nswitch = [{ id = 's', at = [-5, 0] }]\nwall = [{ line = [[1, 0], [1, 1]], when = 's' }]",
        "switch = [{ id = 's', at = [1, 1] }]\nwall = [{ line = [[1, 0], [1, 2]], move = { when = 's', angle = 0 } }]",
    ],
)
def test_odd_layouts_are_drawn(text):
    level = game.parse_level(text + "\nlaser = [{ id = 'a', tray = 1 }]")
    assert "nan" not in level_svg(level, State(), None)


def test_the_ghost_of_a_moved_laser_keeps_the_players_aim():
    laser = {"id": "laser", "at": [4, 4], "move": {"when": "s", "at": [9, 4], "angle": 10}}
    level, on = level_from_data({"laser": [laser], "switch": [{"id": "s", "at": [1, 1]}]}), frozenset("s")
    casing = table_markings(level, driven_parts(level, State({"laser": 90}), on), on, on)[-1].shape
    assert casing.bounds == pytest.approx((3.85, 3.52, 4.15, 4))
