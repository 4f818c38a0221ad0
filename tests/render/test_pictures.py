"""Pictures from real OpenGL. After a deliberate change of look, run with BEAMWRIGHT_NEW_PICTURES=1 and look at them."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from game import load_level, trace
from game.app.study.bounces import bounce_at
from game.files.level.reader import level_from_data
from game.optics.color import COLORS, WHITE, beam_color
from game.optics.ended import Ended
from game.puzzle.model.state import Placement
from game.render.camera.camera import Camera
from game.render.camera.rotation import Rotation
from game.render.light.badges import beam_badges, laser_badges
from game.render.light.cuts import cut_marks
from game.render.light.legs import visible_legs
from game.render.picture import Picture, Shading, Study
from game.render.quality import Quality
from game.render.scene.movables import movables
from game.styles.palette import ACCENT, Glyph
from tests.support.pictures import PICTURES, SIZE, assert_matches_reference, at, camera_for, changed

LASER = {"id": "laser", "at": [1, 4.5], "angle": 0, "turn": False}
BALL = {"circle": {"center": [8, 4.5], "radius": 0.7}}


def picture_of(level=None, place=None, **data):
    level = level or level_from_data(data)
    result = trace(level, place=place)
    return Picture.of(level, result.state, result.light)


@pytest.mark.parametrize("tilt", [0, 1])
def test_both_views_match_their_pictures(draw, tilt):
    assert_matches_reference(draw(picture_of(load_level(PICTURES / "bench.toml")), tilt=tilt), f"bench-{tilt}")


def test_the_colours_of_white_light_add_up_to_white(draw):
    assert beam_color(*WHITE) == pytest.approx((1, 1, 1))
    wide = at(draw(picture_of(laser=[{**LASER, "color": "white", "rays": 20, "width": 1}])), 8, 4.5)
    assert wide.min() > 150
    assert np.ptp(wide) < 16


@pytest.mark.parametrize(("color", "channel"), [("red", 0), ("green", 1), ("blue", 2)])
def test_a_beam_has_a_hot_core_in_a_halo_of_its_colour(draw, color, channel):
    image = draw(picture_of(laser=[{**LASER, "color": color}]))
    core, halo = at(image, 8.5, 4.5), at(image, 8.5, 4.62)
    assert core.min() > 120
    assert halo.argmax() == channel
    assert core.sum() > halo.sum() > at(image, 8.5, 8).sum()


def test_few_rays_of_a_wide_beam_are_continuous_light(draw):
    image = draw(picture_of(laser=[{**LASER, "rays": 15, "width": 1, "spread": 20}]))
    across = image[130:230, 500, 0]
    assert across.min() > 60
    assert np.abs(np.diff(across)).max() < 8


def test_without_bloom_a_wide_beam_still_has_a_halo(renderer, frames):
    renderer.quality = Quality.MEDIUM
    picture = picture_of(laser=[{**LASER, "rays": 15, "width": 0.3}])
    frames(replace(picture, held="laser"))
    drawn = frames(picture)
    for image in (drawn[0], drawn[-1]):
        beam, halo, table = (at(image, 8.5, y)[0] for y in (4.5, 4.85, 8))
        assert beam > halo > table + 15


def test_dense_light_stays_off_a_wall_unless_its_laser_is_inside(renderer, frames):
    renderer.quality = Quality.MEDIUM
    lamp = {**LASER, "rays": 12, "spread": 60}
    beside = {"polygon": [[9, 4.6], [15.9, 4.6], [15.9, 4.75], [9, 4.75]]}
    dark, lit = (frames(picture_of(laser=lasers, wall=[beside]))[-1] for lasers in ([], [lamp]))
    assert at(lit, 14, 4.4)[0] > at(dark, 14, 4.4)[0] + 30
    assert at(lit, 14, 4.675) == pytest.approx(at(dark, 14, 4.675), abs=2)

    around = {"polygon": [[0.5, 1], [15, 1], [15, 8], [0.5, 8]]}
    inside = frames(picture_of(laser=[lamp], wall=[around]))[-1]
    assert at(inside, 5, 4.5)[0] > at(inside, 2, 7.5)[0] + 30


def test_a_prism_gives_an_unbroken_spectrum(draw):
    prism = {"regular": {"center": [4, 6.2], "sides": 3, "radius": 1.5}, "index": 1.6, "abbe": 12}
    picture = picture_of(laser=[{**LASER, "at": [1, 5.2], "angle": 22, "color": "white"}], glass=[prism], fresnel=False)
    column = draw(picture)[:, 460]
    lit = np.flatnonzero(column.max(axis=1) > 90)
    assert len(lit) == np.ptp(lit) + 1 > 30
    assert [column[row].argmax() for row in (lit[1], lit[-2])] == [0, 2]


def test_every_kind_of_line_looks_different(draw):
    kinds = [
        *[("mirror", keys) for keys in ({}, {"back": "wall"}, {"back": "clear"}, {"band": [400, 500]}, {"focal": 2})],
        *[("fiber", {"width": 0.3, **keys}) for keys in ({}, {"cladding": 1.2}, {"cladding": "mirror"})],
        *[(kind, {}) for kind in ("wall", "splitter", "polarizer", "detector")],
        *[
            ("lens", {"focal": 2}),
            ("lens", {"focal": -2}),
            ("filter", {"color": "red"}),
            ("polarizer", {"passes": "p"}),
        ],
    ]
    levels = [level_from_data({kind: [{"line": [[7, 4], [9, 5]], **keys}]}) for kind, keys in kinds]
    images = [draw(Picture(level), zoom=1.5)[130:230, 240:400] for level in levels]
    assert min(changed(one, other) for one, other in combinations(images, 2)) > 60


def test_without_colour_beams_and_targets_still_differ(renderer, draw, monkeypatch):
    monkeypatch.setattr(renderer, "patterns", True)
    shapes = []
    for color in COLORS:
        picture = picture_of(laser=[{**LASER, "color": color}], target=[{"at": [8, 7], "color": color, "radius": 1}])
        brightness = draw(picture).max(axis=2)
        shapes.append((brightness[180, 80:] > 200, brightness[60:100, 300:340] > 200))
    for one, other in combinations(shapes, 2):
        assert (one[0] != other[0]).sum() > 30
        assert (one[1] != other[1]).sum() > 30


def signs_of(**data):
    picture = picture_of(**data)
    return beam_badges(visible_legs(picture, picture.light, 10_000))


@pytest.mark.parametrize(("color", "glyph"), [("red", Glyph.TRIANGLE), ("green", Glyph.SQUARE), ("white", Glyph.STAR)])
def test_a_wide_beam_has_one_row_of_signs_down_its_middle(color, glyph):
    signs = signs_of(laser=[{**LASER, "color": color, "rays": 21, "width": 1}])
    assert signs[:, [1, 7]] == pytest.approx(np.tile([4.5, glyph], (9, 1)))


def test_a_spectrum_has_the_signs_of_its_colours_in_their_order():
    prism = {"regular": {"center": [4, 6.2], "sides": 3, "radius": 1.5}, "index": 1.6, "abbe": 12}
    signs = signs_of(laser=[{**LASER, "at": [1, 5.2], "angle": 22, "color": "white"}], glass=[prism], fresnel=False)
    far = signs[signs[:, 0] > 12]
    bearings = np.arctan2(far[:, 1] - 6.2, far[:, 0] - 4.6)
    assert {Glyph.TRIANGLE, Glyph.SQUARE, Glyph.DISC} <= set(far[:, 7])
    assert (np.diff(far[np.argsort(-bearings), 7]) >= 0).all()


@pytest.mark.parametrize(("wants", "glyphs"), [({"color": "red"}, [Glyph.SQUARE]), ({}, [])])
def test_a_laser_shows_its_glyph_where_colour_matters(wants, glyphs):
    picture = picture_of(laser=[{**LASER, "color": "green"}], target=[{"at": [8, 7], **wants}])
    assert laser_badges(picture.level, movables(picture))[:, 7].tolist() == glyphs


def test_only_what_can_move_has_the_accent(draw):
    def accent(**data):
        image = draw(picture_of(**data))
        hue = image / image.max(axis=2, keepdims=True)
        return ((np.abs(hue - ACCENT).max(axis=2) < 0.15) & (image.max(axis=2) > 100)).sum()

    rod = {"id": "rod", "line": [[-1, 0], [1, 0]]}
    assert accent(mirror=[{**rod, "at": [8, 2]}], laser=[{**LASER, "color": "blue"}]) == 0
    assert accent(mirror=[{**rod, "at": [8, 2], "turn": True}]) > 50
    assert accent(fiber=[{**rod, "at": [8, 2], "turn": True, "width": 0.4, "cladding": 1.2}]) > 150
    assert accent(mirror=[{**rod, "tray": 1}], place=[{"piece": "rod", "at": [8, 2], "angle": 30}]) > 50


def test_a_piece_that_may_not_be_dropped_turns_red(draw):
    rod = {"id": "rod", "line": [[-1, 0], [1, 0]], "tray": 1}
    held = replace(picture_of(mirror=[rod], place=[{"piece": "rod", "at": [8, 2]}]), held=0)
    legal, illegal = (at(draw(replace(held, illegal=flag)), 8, 2.13) for flag in (False, True))
    assert illegal[0] > 200
    assert illegal[1] < legal[1] - 60


def test_a_target_fills_with_the_power_that_it_gets(draw):
    level = level_from_data({"target": [{"id": "goal", "at": [8, 4.5], "radius": 1}]})
    totals = [draw(Picture(level, fills={"goal": fill})).sum() for fill in (0, 0.3, 0.6, 1)]
    assert (np.diff(totals) > 10_000).all()


def test_a_beam_that_a_limit_cuts_is_marked(draw):
    blue, line = {**LASER, "color": "blue"}, {"line": [[8, 3], [8, 6]]}
    cut, stopped = (
        draw(picture_of(laser=[blue], mirror=[line], max_bounces=0)),
        draw(picture_of(laser=[blue], wall=[line])),
    )
    assert at(cut, 8.15, 4.5)[0] > 150 > at(stopped, 8.15, 4.5)[0]


ACROSS = {"line": [[8, 3], [8, 6]]}
BREWSTER_GLINT = {"laser": [{**LASER, "at": [2, 5], "angle": -33.7}], "glass": [{"rectangle": [[3, 1], [7, 3]]}]}


@pytest.mark.parametrize(
    ("data", "is_cut"),
    [
        (BREWSTER_GLINT | {"polarizer": [ACROSS | {"passes": "p"}]}, False),
        ({"laser": [LASER], "mirror": [ACROSS | {"reflectance": 0.001}], "min_power": 0.01}, False),
        ({"laser": [LASER], "splitter": [ACROSS], "min_power": 0.6}, True),
    ],
)
def test_a_beam_that_a_surface_all_but_absorbs_is_not_shown_as_cut(data, is_cut):
    picture = picture_of(**data)
    light = picture.light
    (row,) = np.flatnonzero((light.ended == Ended.POWER_LIMIT) & (light.arriving > 0.05))
    assert len(cut_marks(picture, visible_legs(picture, light, 100))) == is_cut
    assert ("faint" in bounce_at(light, row).remark) == is_cut


def test_light_that_fades_round_a_loop_is_not_shown_as_cut():
    picture = picture_of(laser=[LASER], splitter=[ACROSS], mirror=[{"line": [[9, 3], [9, 6]]}], min_power=0.005)
    assert picture.light.is_cut.any() and not len(cut_marks(picture, visible_legs(picture, picture.light, 100)))


def test_order_pips_stand_out_from_a_mirror_behind_them(draw):
    gate = {"at": [8, 4.5], "through": True, "order": 1}
    image = draw(picture_of(target=[gate], mirror=[{"line": [[6, 4.95], [10, 4.95]]}]))
    pip, beside, mirror = (at(image, x, 4.95).min() for x in (8, 8.07, 9))
    assert min(pip, mirror) > beside + 60


@pytest.mark.parametrize("tilt", [0, 1])
def test_shards_leave_the_bench_clear(draw, tilt):
    picture = picture_of(laser=[LASER], target=[{"at": [8, 4.5]}])
    before, resting, after = (draw(replace(picture, won=won), tilt=tilt) for won in (None, 1.7, 2.2))
    x, y = (round(each) for each in camera_for(picture, tilt=tilt).to_pixel((8, 4.5)))
    for image in before, resting, after:
        image[y - 30 : y + 30, x - 30 : x + 30] = 0
    assert changed(after, before) == 0 < changed(resting, before)


def test_trapped_light_stays_a_line_and_a_parted_beam_keeps_its_brightness(draw):
    free = draw(picture_of(laser=[{**LASER, "at": [4, 4.5]}]))
    corner = {"line": [[12, 3.5], [13, 4.5], [12, 5.5]]}
    trapped = draw(picture_of(laser=[{**LASER, "at": [4, 4.5]}], mirror=[{"line": [[2, 3], [2, 6]]}, corner]))
    assert at(trapped, 10.5, 5.2)[0] < at(free, 10.5, 5.2)[0] + 25
    parted = draw(picture_of(laser=[{**LASER, "at": [4, 4.5]}], wall=[corner]))
    assert at(parted, 10.5, 4.6) == pytest.approx(at(parted, 6.5, 4.6), abs=8)


def test_cladding_glows_where_it_loses_light(draw):
    def outside(cladding):
        fiber = {"line": [[2, 4.5], [8, 4.5], [8, 8]], "width": 0.3, "bend": 0.3, "cladding": cladding}
        picture = picture_of(laser=[LASER], fiber=[fiber])
        x, y = picture.light.segments[np.argmax(picture.light.segments[:, 2] > 7), 2:]
        return at(draw(picture), x + 0.12, y - 0.12)[0]

    assert outside(1.45) > outside("mirror") + 25


def test_a_guide_and_a_travelling_shot_stop_short(draw):
    picture = picture_of(laser=[LASER], mirror=[{"line": [[7, 3.5], [9, 5.5]]}])

    def reaches(**changes):
        image = draw(replace(picture, **changes))
        return [bool(at(image, *point, reach=4)[0] > 150) for point in ((4, 4.5), (8, 6), (8, 8))]

    assert reaches() == [True, True, True]
    assert reaches(legs=1, guide=True) == [True, False, False]
    assert reaches(travelled=9.2) == [True, True, False]
    assert reaches(travelled=0) == [False, False, False]


def test_hints_show_where_they_are(draw):
    picture = picture_of(mirror=[{"id": "rod", "line": [[-1, 0], [1, 0]], "tray": 1}])
    piece, bare = Placement(piece="rod", at=(4, 2)), draw(picture)
    for changes in ({"ghosts": (piece,)}, {"region": ((4, 2), 1)}):
        rows, columns = np.nonzero(np.abs(draw(replace(picture, **changes)) - bare).max(axis=2) > 24)
        assert (columns.mean(), rows.mean()) == pytest.approx((160, 280), abs=3)


@pytest.mark.parametrize("perspective", [0, 1])
def test_light_is_drawn_where_the_pointer_picks_it(renderer, perspective):
    picture = picture_of(laser=[{**LASER, "angle": 10}])
    camera = camera_for(picture, tilt=1, zoom=1.4, perspective=perspective).turned(Rotation.about((1, 2, 3), 0.5))
    row = renderer.image(picture, camera)[:, 320].astype(int).sum(axis=1).argmax()
    x, y = camera.to_field((320.5, row + 0.5))
    assert y == pytest.approx(4.5 + (x - 1) * np.tan(np.radians(10)), abs=0.04)


def test_tilted_a_wall_hides_a_beam_behind_it_and_is_lit_by_one_in_front(draw):
    wall, pose = {"rectangle": [[6, 4], [10, 4.45]]}, {"tilt": 1, "zoom": 3}
    dark = draw(picture_of(wall=[wall]), **pose)
    behind, before = (draw(picture_of(wall=[wall], laser=[{**LASER, "at": [1, y]}]), **pose) for y in (4.5, 3.6))
    assert behind[:, 320, 0].max() < 200 < behind[:, 20, 0].max()
    side = round(Camera((16, 9), SIZE, **pose).to_pixel((8, 4))[1])
    assert before[side, 320, 0] > dark[side, 320, 0] + 8


def test_a_finer_sphere_comes_nearer_to_the_ray_traced_one(draw):
    # The wall cuts through the ball, so they agree only if the exact sphere writes the right depth.
    picture = picture_of(mirror=[BALL], wall=[{"rectangle": [[8, 3], [10, 6]]}])

    def studied(**study):
        return draw(replace(picture, study=Study(normals=True, **study)), tilt=1, zoom=5)

    exact = studied(ray_traced=True)
    errors = [changed(studied(tessellation=steps), exact) for steps in (0, 2, 5)]
    assert errors[0] > 2 * errors[1] > 4 * errors[2]


def test_each_shading_looks_different(draw):
    picture = picture_of(mirror=[BALL])
    images = [draw(replace(picture, study=Study(shading, 2)), tilt=1, zoom=5) for shading in Shading]
    assert min(changed(one, other) for one, other in combinations(images, 2)) > 500


def test_seen_flat_edges_take_the_colour_of_their_normal(draw):
    image = draw(replace(picture_of(wall=[{"rectangle": [[4, 2], [12, 7]]}]), study=Study(normals=True)))
    assert image[180, 478] == pytest.approx((255, 128, 128), abs=4)
    assert image[278, 320] == pytest.approx((128, 0, 128), abs=4)


@pytest.mark.parametrize("scale", [1e-6, 1e9])
def test_the_picture_does_not_depend_on_the_unit(draw, scale):
    def scene(k):
        ball, goal = {"circle": {"center": [8 * k, 4 * k], "radius": k}}, {"at": [14 * k, 2 * k], "radius": k / 4}
        laser = {**LASER, "at": [k, 4.5 * k], "rays": 20, "width": k / 2}
        return draw(picture_of(size=[16 * k, 9 * k], laser=[laser], glass=[ball], target=[goal]))

    assert changed(scene(1), scene(scale)) < 20


@pytest.mark.parametrize("tilt", [0, 1])
def test_dense_light_refines_and_then_the_scene_rests(renderer, frames, draw, tilt):
    renderer.quality, renderer.reduced_motion = Quality.HIGH, True
    laser = {**LASER, "at": [1, 4.9], "color": "white", "rays": 60, "width": 0.5}
    picture = picture_of(laser=[laser], glass=[{**BALL, "material": "F2"}])
    drawn, best = frames(picture, tilt=tilt), draw(picture, tilt=tilt)
    assert changed(drawn[-1], best) < 20 < changed(drawn[0], best) < 6000


def test_reduced_motion_turns_off_the_drift_and_the_shatter(renderer, frames):
    renderer.quality = Quality.MEDIUM
    picture = picture_of(laser=[LASER], target=[{"at": [14, 4.5]}])
    drifting = frames(picture)
    assert np.abs(drifting[4] - drifting[5]).max() > 20
    assert changed(frames(replace(picture, won=5))[-1], drifting[-1]) > 100
    renderer.reduced_motion = True
    assert [changed(frame, drifting[-1]) for frame in frames(replace(picture, won=0.3))] == [0]


def test_dense_light_in_a_fibre_is_not_drawn_outside_it(renderer, frames):
    renderer.quality = Quality.LOW  # No bloom or halo, which do reach outside.
    pipe = [{"line": [[0.5, 4.5], [4, 4.5], [4, 7], [15.9, 7]], "width": 0.5, "bend": 1, "cladding": "mirror"}]
    lamp = LASER | {"rays": 60, "spread": 30, "color": "green"}
    lit, dark = (frames(picture_of(laser=[lamp], fiber=pipe, max_bounces=most))[-1] for most in (1000, 0))
    gain = (lit - dark)[:, 8 * 40 : 14 * 40, 1]
    assert gain[75:85].min() > 40
    assert max(gain[:55].max(), gain[105:].max()) <= 6


def test_a_resting_piece_is_drawn_again_when_it_changes(renderer, frames):
    renderer.quality, renderer.reduced_motion = Quality.MEDIUM, True
    level = level_from_data({"laser": [LASER], "mirror": [{"id": "rod", "line": [[-1, 0], [1, 0]], "tray": 1}]})
    low, high = (picture_of(level, [{"piece": "rod", "at": (8, y)}]) for y in (2, 7))
    first, moved, hovered, again = (frames(each)[-1] for each in (low, high, replace(high, hovered=0), low))
    assert at(first, 8, 2).min() > 150 > at(moved, 8, 2).max()
    assert at(moved, 8, 7).min() > 150
    assert changed(moved, hovered) > 50
    assert changed(first, again) == 0
