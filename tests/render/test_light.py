import numpy as np
import pytest

from game import trace
from game.files.level.reader import level_from_data
from game.optics.ended import Ended
from game.render.light.legs import grouped, point_keys, visible_legs
from game.render.light.sheets import path_ids
from game.render.picture import Picture


def test_rows_share_a_group_only_if_every_key_is_equal():
    points = np.array([(np.pi, 0), (0, 1), (np.pi, 0), (1, 0), (0, 1)])
    first, group = grouped(*point_keys(points).T, np.array([0, 0, 0, 0, 1]))
    assert first[group].tolist() == [0, 1, 0, 3, 4]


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
    legs = visible_legs(Picture(level, result.state, light), light, budget)[0]
    ids, expected = path_ids(light, legs).tolist(), [histories[row] for row in legs.row]
    assert len(set(zip(ids, expected, strict=True))) == len(set(ids)) == len(set(expected))
