import numpy as np
import pytest

from game import trace
from game.files.level.catalog import campaign, find_level
from game.files.level.reader import level_from_data, load_level
from game.optics.ended import Ended
from game.puzzle.simulate.drawn import drawn_legs
from game.render.light.kernel.tables import first_value, new_slots, value_of
from game.render.light.legs import visible_legs
from game.render.light.rows import light_rows
from game.render.picture import Picture


def test_the_hash_table_agrees_with_a_dict():
    keys = np.random.default_rng(0).integers(60, size=(200, 2)) @ (1, 2**41)
    slots, expected = new_slots(len(keys)), {}
    for value, key in enumerate(keys.tolist()):
        assert value_of(slots, key) == expected.get(key, -1)
        assert first_value(slots, key, value) == expected.setdefault(key, value)


@pytest.mark.parametrize(("seed", "budget"), [(0, 10**6), (1, 10**6), (2, 600)])
def test_legs_share_a_path_id_exactly_when_they_share_a_history(seed, budget):
    random = np.random.default_rng(seed)
    lasers = [{"at": [3, y], "angle": 0, "rays": 33, "spread": 50} for y in (4.5, random.uniform(3, 6))]
    room = {"polygon": [[1, 1], [12, 1], [15, 4.5], [12, 8], [1, 8]], "hollow": True}
    ball = {"circle": {"center": [8, random.uniform(6, 6.5)], "radius": 1}}
    level = level_from_data({"laser": lasers, "mirror": [room], "glass": [ball], "max_bounces": 40, "min_power": 0.02})
    result = trace(level)
    light, histories = result.light, []
    for row, parent in enumerate(light.parent):
        if parent < 0:
            histories.append((light.laser[row],))
        elif light.ended[parent] == Ended.PARTED:
            histories.append(histories[parent])
        else:
            histories.append((*histories[parent], light.struck[parent], light.reflections[row]))
    assert (light.ended == Ended.PARTED).any() and light.depth.max() > 32
    legs = visible_legs(Picture(level, result.state, light), light, budget).rows
    ids, expected = legs["path"].tolist(), [histories[row] for row in legs["row"]]
    assert len(set(zip(ids, expected, strict=True))) == len(set(ids)) == len(set(expected))


def test_each_line_of_light_on_a_board_is_one_beam():
    """Round coordinates are the worst case for a hash, and for cells."""

    def line(x0, y0, x1, y1):
        return frozenset([(round(x0, 3), round(y0, 3)), (round(x1, 3), round(y1, 3))])

    boards = [level for entry in campaign() if (level := load_level(entry.path)).board]
    plain = [level for level in boards if len(set(level.wavelengths)) == 1 and all(x.rays == 1 for x in level.laser)]
    assert len(plain) > 10
    for level in plain:
        legs = visible_legs(Picture(level), trace(level, solution=True).light, 10_000)
        beams = light_rows(legs).beams[["x0", "y0", "x1", "y1"]].tolist()
        expected = {line(*leg) for leg in legs.rows[["x0", "y0", "x1", "y1"]].tolist()}
        assert len(beams) == len(expected) and {line(*beam) for beam in beams} == expected, level.name


@pytest.mark.parametrize("name", ["party-line", "rose-window", "newtons-prism", "marbles", "encore"])
def test_drawn_legs_measure_what_the_result_does(name):
    light = trace(load_level(find_level(name)), solution=True).light
    drawn = drawn_legs(light, 1)
    traced = drawn[
        (drawn["parent"] < 0) | (drawn["medium"] < 0) | (drawn["edge"] >= 0) | (drawn["ended"] == Ended.PARTED)
    ]
    for column in "laser", "ray", "depth", "reflections", "is_cut", "distance", "arriving", "lost":
        assert traced[column] == pytest.approx(getattr(light, column), abs=1e-12), column
    assert np.array_equal(np.column_stack([traced["nx"], traced["ny"]]), light.normal)
