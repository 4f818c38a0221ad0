"""Pictures of machines and boards, from real OpenGL."""

from dataclasses import replace

import numpy as np
import pytest

import game
from game.files.level.catalog import find_level
from game.files.level.reader import level_from_data
from game.puzzle.model.state import Placement, State
from game.puzzle.simulate.light import trace_light
from game.render.light.kernel.vertices import floats
from game.render.light.legs import visible_legs
from game.render.light.rows import light_rows
from game.render.picture import Picture
from game.render.quality import Quality
from tests.support.pictures import assert_matches_reference, at, changed

LASER = {"at": [1, 4.5], "turn": False}
SWITCH = {"id": "key", "at": [3, 7]}
MIRROR = {"id": "mirror", "tray": 1, "line": [[-0.4, 0], [0.4, 0]]}
ON = frozenset({"key"})


def step_of(level, step):
    result = game.trace(level, solution=bool(level.solution))
    light = trace_light(level, result.state, on=result.run.steps[step])
    return Picture.after(level, result.state, light, result.run.until(step))


def unlit(**data):
    return Picture(level_from_data(data))


def near(image, x, y, reach=16):
    row, column = round((9 - y) * 40), round(x * 40)
    return image[row - reach : row + reach, column - reach : column + reach]


@pytest.mark.parametrize(("name", "step", "tilt"), [("airlock", 2, 0), ("airlock", 1, 1), ("pegboard", 0, 0)])
def test_the_examples_match_their_pictures(draw, name, step, tilt):
    assert_matches_reference(draw(step_of(game.load_level(find_level(name)), step), tilt=tilt), f"{name}-{tilt}")


def test_every_kind_of_switch_looks_different_on_and_off_and_unlike_a_target(draw):
    kinds = [{}, {"latch": True}, {"through": True}, {"facing": 0}, {"color": "red"}, {"colors": ["red", "blue"]}]
    pictures = [unlit(switch=[SWITCH | kind]) for kind in kinds]
    pictures += [replace(picture, on=ON) for picture in pictures]
    pictures += [unlit(target=[{"at": [3, 7]} | kind]) for kind in kinds]
    images = [near(draw(picture), 3, 7, 24) for picture in pictures]
    assert min(changed(one, other) for index, one in enumerate(images) for other in images[:index]) > 12


def test_a_door_draws_back_along_its_length_and_leaves_a_ghost(draw):
    shut = unlit(switch=[SWITCH], wall=[{"rectangle": [[8, 2], [9, 6]], "unless": "key"}])
    bare = draw(unlit(switch=[SWITCH]))

    def covered(transition):
        image = draw(replace(shut, on=ON, transition=transition))
        return sum(at(image, 8.5, y).sum() > at(bare, 8.5, y).sum() + 40 for y in (2.5, 3.5, 4.5, 5.5))

    assert [covered(transition) for transition in (0, 0.5, 1)] == [4, 2, 0]
    assert changed(near(draw(replace(shut, on=ON)), 9, 4, 8), near(bare, 9, 4, 8)) > 5


def test_a_second_pose_glides(draw):
    mirror = {"line": [[0, -1], [0, 1]], "at": [6, 3], "move": {"when": "key", "at": [12, 3]}}
    picture = replace(unlit(switch=[SWITCH], mirror=[mirror]), on=ON)
    for transition, x in ((0, 6), (0.5, 9), (1, 12)):
        image = draw(replace(picture, transition=transition))
        assert [each for each in (6, 9, 12) if at(image, each, 3.6).min() > 130] == [x]


def test_echoes_are_faint_and_never_brighten_light_that_is_there(draw):
    door = {"line": [[8, 4], [8, 5]]}
    through = {"id": "key", "at": [3, 4.5], "through": True}
    opening, closing = (
        level_from_data({"laser": [LASER], "switch": [through], "wall": [door | {key: "key"}]})
        for key in ("unless", "when")
    )
    after = step_of(opening, 1)
    assert changed(draw(after), draw(replace(after, echoes=(step_of(opening, 0).light,) * 3))) == 0

    before, after = step_of(closing, 0), step_of(closing, 1)
    once, thrice = (draw(replace(after, echoes=(before.light,) * count)) for count in (1, 3))
    assert np.array_equal(once, thrice)
    assert at(draw(after), 12.5, 4.5)[0] + 40 < at(once, 12.5, 4.5)[0] < 0.75 * at(draw(before), 12.5, 4.5)[0]


def test_a_target_shows_which_of_its_colours_have_arrived(draw):
    def beads(color):
        target = {"at": [8, 4.5], "colors": ["red", "green"]}
        image = draw(step_of(level_from_data({"laser": [LASER | {"color": color}], "target": [target]}), 0), zoom=4)
        return image[244, 301].max() > 150, image[244, 339].max() > 150

    assert [beads(color) for color in ("red", "green", "blue")] == [(True, False), (False, True), (False, False)]


def test_a_board_has_holes_only_where_a_piece_may_stand(draw):
    zone, gem = {"rectangle": [[3.5, 1.5], [7.5, 4.5]]}, {"at": [6, 3.3]}
    image = draw(unlit(board={"step": 1}, zone=[zone], mirror=[MIRROR], gem=[gem | {"radius": 0.4}]))
    is_hole = {(x, y): at(image, x, y).max() < 12 for x, y in ((4, 2), (7, 4), (6, 3), (9, 3))}
    assert is_hole == {(4, 2): True, (7, 4): True, (6, 3): False, (9, 3): False}


def test_a_compound_is_highlighted_and_hinted_as_one(draw):
    picture = unlit(mirror=[MIRROR, {"part_of": "mirror", "line": [[-0.4, 0], [0.4, 0]], "at": [0, 3]}])
    pose = Placement(piece="mirror", at=(10, 4), angle=90)
    placed = replace(picture, state=State(placed=(pose,)))
    for one, other in (
        (picture, placed),
        (placed, replace(placed, held=0)),
        (picture, replace(picture, ghosts=(pose,))),
    ):
        assert changed(near(draw(one), 7, 4), near(draw(other), 7, 4)) > 20
    assert changed(near(draw(picture), 8.5, 4), near(draw(placed), 8.5, 4)) > 20


@pytest.mark.parametrize("color", ["red", "white"])
def test_copies_of_one_laser_do_not_share_a_sheet(color):
    level = level_from_data({"laser": [{"id": "lamp", "tray": 2, "rays": 20, "width": 1, "color": color}]})
    result = game.trace(level, place=[{"piece": "lamp", "at": [2, y]} for y in (2, 2.6)])
    sheets = light_rows(visible_legs(Picture(level), result.light, 10_000)).sheets
    assert len(sheets) > 20 and abs(floats(sheets)[:, 4:6]) == pytest.approx(0.05)


def test_what_is_kept_between_frames_follows_the_step(renderer, frames):
    renderer.quality, renderer.reduced_motion = Quality.MEDIUM, True
    level = game.load_level(find_level("airlock"))
    fresh = frames(step_of(game.load_level(find_level("airlock")), 3))[-1]
    first, last = (frames(step_of(level, step))[-1] for step in (0, 3))
    assert np.array_equal(fresh, last)
    assert changed(near(first, 13.3, 4.5), near(last, 13.3, 4.5)) > 5
