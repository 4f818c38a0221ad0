import json
import math
from pathlib import Path

import numpy as np
import pytest

import game
from game.files.rayoptics.convert import convert_scene, import_scene
from game.puzzle.model.bodies import scenery
from tests.support.scenes import EVERY_OBJECT, RAY, converted, glass, in_scene, scene, thing

# That program's own scenes and readings are not ours to ship. They are tested if they lie beside the checkout.
THEIR_SCENES = sorted((Path(__file__).parents[4] / "shared" / "ray-optics").glob("*/*.json"))


def box(left, right, **keys):
    return glass((left, 0), (right, 0), (right, 100), (left, 100), partialReflect=False, **keys)


@pytest.mark.parametrize("path", THEIR_SCENES, ids=lambda path: path.stem)
def test_their_scenes_convert_whole_and_agree_with_their_readings(path):
    level, _, notes = import_scene(path)
    result = game.trace(level)
    assert len(result.segments)
    if path.stem == "optical-cavity":
        assert "75% of the light is cut" in notes.pop()
    assert all("no optical effect" in note or "zero length" in note for note in notes)
    if path.with_suffix(".csv").exists():
        position, irradiance = np.loadtxt(path.with_suffix(".csv"), delimiter=",", skiprows=1).T
        theirs, ours = irradiance * position[1], result.detectors["detector1"].bins
        assert ours.sum() == pytest.approx(theirs.sum(), rel=0.02)
        assert np.cumsum(ours) == pytest.approx(np.cumsum(theirs), abs=0.02 * abs(theirs).sum())


def test_every_kind_of_object_converts():
    level, text, notes = convert_scene(json.dumps(EVERY_OBJECT))
    assert [note for note in notes if "is left out" in note] == []
    assert game.parse_level(text) == level
    assert {part.kind for part in level.parts} == {
        "laser",
        "mirror",
        "wall",
        "splitter",
        "filter",
        "lens",
        "glass",
        "detector",
        "grating",
        "label",
        "ruler",
        "arrow",
    }


def test_a_beam_crosses_a_detector_with_its_power_sign_and_place():
    beam, detector = thing("Beam", (0, 0), (0, 40), brightness=0.05), thing("Detector", (90, 0), (90, 70), binSize=20)
    assert game.trace(converted(beam, detector).level).detectors["detector1"].bins == pytest.approx([1, 1, 0, 0])


@pytest.mark.parametrize(("two_sided", "power"), [(True, 0), (False, 1)])
def test_a_one_sided_detector_leaves_out_the_light_that_comes_back(two_sided, power):
    things = RAY, thing("Detector", (50, 0), (50, 90), twoSided=two_sided), thing("Mirror", (90, 0), (90, 90))
    assert game.trace(converted(*things).level).detectors["detector1"].power == power


def test_annotations_come_over_with_the_largest_crop_as_the_view():
    level, _, notes = converted(
        RAY,
        thing("TextLabel", x=40, y=10, text="θ <b>\n2", alignment="right", fontStyle="Bold Italic", angle=30),
        thing("LineArrow", (0, 0), (50, 0), backArrow=True, lineStyle={"dash": [4, 4]}),
        thing("Drawing", strokes=[[0, 0, 0, 0, 5, 5, 9, 0], [1, 1]]),
        thing("Ruler", (0, 90), (80, 90)),
        thing("Protractor", (0, 0), (30, 0)),
        *(thing("CropBox", (0, 0), p4={"x": x, "y": 60}) for x in (20, 100)),
    )
    (label,), (arrow, drawing), (ruler,), (protractor,) = level.label, level.arrow, level.ruler, level.protractor
    assert notes == []
    assert (label.text, label.align, label.bold, label.angle) == ("θ <b>\n2", "right", True, 30)
    assert (arrow.heads, arrow.dashed, drawing.heads, len(drawing.line)) == ("start", True, "none", 3)
    assert ruler.reading == pytest.approx(80)
    assert in_scene(level, [*protractor.line, *level.view]).tolist() == [[0, 0], [30, 0], [0, 0], [100, 60]]


def test_a_label_that_holds_only_a_translation_key_is_left_out_with_a_note():
    level, _, notes = converted(RAY, *(thing("TextLabel", x=9, y=9, text=text) for text in ("{{screen1}}", "{a}")))
    assert [label.text for label in level.label] == ["{a}"] and "translations" in notes[0]


def test_a_point_source_sends_its_first_ray_down_the_screen():
    level = converted(thing("PointSource", x=3, y=4), rayModeDensity=0.006).level
    x0, y0, x1, y1 = game.trace(level).segments.T
    assert sorted(np.degrees(np.arctan2(y1 - y0, x1 - x0))) == pytest.approx([-90, 30, 150])


@pytest.mark.parametrize("kind", ["ArcMirror", "ParabolicMirror"])
@pytest.mark.parametrize("depth", [-80, -10, 10, 80])
def test_a_curved_mirror_passes_through_its_third_point(kind, depth):
    level = converted(thing(kind, (0, 0), (0, 100), (depth, 50))).level
    points = in_scene(level, scenery(level)[0].outline.polylines(1e-6)[0])
    assert np.hypot(*(points - (depth, 50)).T).min() < 0.2


@pytest.mark.parametrize(
    ("things", "indices"),
    [
        ([box(20, 60, refIndex=1.2), box(40, 80, refIndex=1.5)], [1, 1.2, 1.8, 1.5, 1]),
        ([box(20, 40, refIndex=1.2), box(40, 80, refIndex=1.5)], [1, 1.2, 1.5, 1]),
        (
            [thing("CircleGlass", (50, 50), (57, 57), refIndex=0.5, partialReflect=False), box(20, 80, refIndex=2)],
            [1, 2, 1, 2, 1],
        ),
    ],
)
def test_indices_multiply_where_glass_overlaps(things, indices):
    level, _, notes = converted(RAY, *things)
    assert notes == []
    assert game.trace(level).light.index == pytest.approx(indices)


def test_a_half_plane_lies_away_from_its_normal_and_past_the_field():
    level = converted(
        thing("SingleRay", (0, -40), (10, -30)), thing("PlaneGlass", (0, 0), (1, 0), partialReflect=False)
    ).level
    x0, y0, x1, y1 = game.trace(level).segments[-1]
    assert math.sin(math.atan2(x1 - x0, y0 - y1)) == pytest.approx(math.sqrt(0.5) / 1.5)


def test_glass_that_crosses_itself_keeps_its_even_odd_inside():
    level = converted(glass((0, 0), (100, 100), (100, 0), (0, 100))).level
    assert len(level.glass[0].outline().chains()) == 2


@pytest.mark.parametrize(("wavelength", "invert", "passes"), [(540, False, 0), (600, False, 1), (540, True, 1)])
def test_a_blocker_with_a_filter_stops_only_its_band(wavelength, invert, passes):
    blocker = thing("Blocker", (50, 0), (50, 100), filter=True, invert=invert)
    level = converted(RAY | {"wavelength": wavelength}, blocker, simulateColors=True).level
    assert game.trace(level).energy["escaped"] == passes


def test_what_is_not_converted_is_named_in_the_notes_and_in_the_file():
    odd = [thing("Hologram\n[[wall]]"), thing("Mirror", (0, 0)), RAY | {"lambert": 1}, thing("Ruler")]
    level, text, notes = converted(*odd, box(20, 30), thing("CircleGlass", (60, 50), (70, 50)), mode="images")
    assert not level.wall
    for words in ("`mode`", "1 (Hologram", "no `p2`", "`lambert`", "4 (Ruler)", "5 (Glass) reflects partly"):
        assert any(words in note and note in text for note in notes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{\n,}", "scene.json:2: this is not valid JSON"),
        ("[]", "no `objs`"),
        ('{"version": 6, "objs": []}', "upgrade"),
        ('{"version": 2, "objs": []}', "save it again"),
        (json.dumps(scene(*[thing("PointSource", x=0, y=0)] * 3, rayModeDensity=1000)), "1,000,000 rays"),
    ],
)
def test_a_file_that_makes_no_level_is_refused_with_the_cause(text, words):
    with pytest.raises(game.LevelError, match=words):
        convert_scene(text)


def emitted(*things, **keys):
    return sum(laser.power for laser in converted(*things, **keys).level.laser)


def test_a_single_ray_keeps_its_brightness():
    assert emitted(RAY | {"brightness": 4}) == 4


@pytest.mark.parametrize(
    ("keys", "rays", "power"),
    [
        ({}, 50, 50),
        ({"mode": "extended", "imageModeDensity": 2}, 50, 50),
        ({"mode": "images"}, 500, 250),
        ({"mode": "images", "imageModeDensity": 0.2}, 100, 100),
        ({"mode": "observer"}, 502, 251),
        ({"colorMode": "linear"}, 250, 250),
        ({"colorMode": "linear", "rayModeDensity": 2}, 1000, 250),
    ],
)
def test_the_mode_and_the_colour_mode_set_a_sources_rays_and_power(keys, rays, power):
    lasers = converted(thing("PointSource", x=0, y=0), **keys).level.laser
    assert sum(laser.rays for laser in lasers) == rays
    assert sum(laser.power for laser in lasers) == pytest.approx(power)


def test_a_bright_beam_keeps_its_power_in_the_other_colour_modes():
    assert emitted(thing("Beam", (0, 0), (0, 100), brightness=1.3), colorMode="linear") == pytest.approx(130, rel=0.01)


@pytest.mark.parametrize("lambert", [False, True])
def test_a_diverging_beams_rays_start_on_its_line_with_their_own_powers(lambert):
    level = converted(thing("Beam", (0, 0), (0, 30), emisAngle=100, lambert=lambert, brightness=0.13)).level
    result = game.trace(level)
    x, y = in_scene(level, result.segments[:, :2]).T
    angles = np.angle((result.segments[:, 2:] - result.segments[:, :2]) @ (1, 1j))
    assert x == pytest.approx(np.zeros(39), abs=1e-9)
    assert sorted(y) == pytest.approx(np.repeat([5, 15, 25], 13))
    assert sorted(np.degrees(angles)) == pytest.approx(np.repeat(np.arange(-6, 7) * 7.2, 3), abs=1e-9)
    assert result.light.power == pytest.approx(0.1 * np.cos(angles * lambert))


def test_a_beam_with_too_many_fans_keeps_its_power_and_says_what_moved():
    beam = thing("Beam", (0, 0), (0, 300), emisAngle=180, lambert=True)
    level, _, notes = converted(beam, rayModeDensity=0.5)
    assert sum(laser.power for laser in level.laser) == pytest.approx(150 * 2 / math.pi, rel=0.01)
    assert ["before or behind its line" in note for note in notes] == [True]


def lens(**keys):
    return thing("SphericalLens", (300, -10), (300, 110), partialReflect=False, **keys)


@pytest.mark.parametrize(("r1", "r2"), [(200, -200), (-150, 400), (100, 300), (200, None)])
def test_a_lens_by_its_radii_has_its_vertices_and_its_focus(r1, r2):
    level, _, notes = converted(thing("SingleRay", (0, 50.01), (9, 50.01)), lens(params={"d": 30, "r1": r1, "r2": r2}))
    (x0, y0), (x1, y1) = in_scene(level, game.trace(level).segments[-1].reshape(2, 2))
    front, back = 0.5 / r1, -0.5 / (r2 or math.inf)
    assert notes == []
    assert x0 == pytest.approx(315)
    assert (50 - y0) * (x1 - x0) / (y1 - y0) == pytest.approx((1 - 20 * front) / (front + back - 20 * front * back))


@pytest.mark.parametrize(("start", "way", "distance"), [(0, 1, 190), (600, -1, 210)])
def test_a_lens_by_its_focal_distances_has_them(start, way, distance):
    ray = thing("SingleRay", (start, 50.01), (start + way, 50.01), wavelength=546)
    by_distances = lens(defBy="DFfdBfd", params={"d": 40, "ffd": 210, "bfd": 190})
    level = converted(ray, by_distances, simulateColors=True).level
    (x0, y0), (x1, y1) = in_scene(level, game.trace(level).segments[-1].reshape(2, 2))
    assert (50 - y0) * (x1 - x0) / (y1 - y0) == pytest.approx(way * distance)


@pytest.mark.parametrize(
    ("odd", "words"),
    [
        (lens(params={"d": 30, "r1": 20, "r2": -200}), "no lens of its diameter"),
        (lens(params={"d": 30, "r1": 200}), "no `r2`"),
        (box(20, 30, notDone=True), "still being drawn"),
        (thing("Beam", (0, 0), (0, 40), random=True), "evenly spaced"),
        (thing("CustomSurface", (50, 0), (50, 90)), "a script"),
    ],
)
def test_an_object_whose_light_changes_gets_a_note(odd, words):
    assert [words in note for note in converted(RAY, odd).notes] == [True]


CHANNEL = thing("Mirror", (-1, 0), (100, 0)), thing("Mirror", (-1, 100), (100, 100))


def test_light_that_needs_many_bounces_gets_them():
    level, _, notes = converted(thing("SingleRay", (0, 50), (0.01, 150)), *CHANNEL)
    assert (notes, game.trace(level).energy["escaped"]) == ([], 1)


def test_light_that_never_ends_keeps_the_usual_limit_and_gets_a_note():
    level, _, notes = converted(thing("SingleRay", (0, 50), (0, 150)), *CHANNEL)
    assert level.max_bounces == 1000
    assert ["100% of the light is cut" in note for note in notes] == [True]


def test_faint_light_is_followed_where_it_adds_up():
    panes = [box(left, left + 5) | {"partialReflect": True} for left in range(20, 140, 10)]
    level = converted(RAY, *panes).level
    assert game.trace(level).energy["cut"] < game.trace(level.model_copy(update={"min_power": 1e-4})).energy["cut"] / 2


@pytest.mark.parametrize(("depth", "reading"), [(1, 0), (2, 0.5), (3, 0.5), (4, 0.75)])
def test_max_ray_depth_counts_the_detector(depth, reading):
    cavity = thing("Mirror", (-10, 0), (-10, 100)), thing("BeamSplitter", (20, 0), (20, 100))
    level = converted(RAY, *cavity, thing("Detector", (40, 0), (40, 99)), maxRayDepth=depth).level
    assert game.trace(level).detectors["detector1"].bins.sum() == pytest.approx(reading)


def test_an_import_with_no_light_says_so_first():
    notes = converted(thing("ModuleObj"), RAY | {"brightness": 0}, mode="images", unknown=1).notes
    assert notes[0].startswith("the level has no light")
    assert len(notes) == 5


@pytest.mark.parametrize("seed", range(4))
def test_among_many_overlapping_discs_each_leg_has_the_product_and_no_edge_is_doubled(seed):
    rng = np.random.default_rng(seed)
    centers, radii = rng.integers(-6, 7, (9, 2)) * 10 + (200, 50), rng.integers(3, 11, 9) * 10
    if seed % 2:
        centers = centers + rng.uniform(-5, 5, (9, 2))
    indices = rng.uniform(1.01, 1.1, 9)
    discs = [
        thing("CircleGlass", (x, y), (x + radius, y), refIndex=index, partialReflect=False)
        for (x, y), radius, index in zip(centers.tolist(), radii.tolist(), indices, strict=True)
    ]
    level, text, _ = converted(thing("Beam", (0, -30.3), (1, 130)), box(170, 230, refIndex=1.2), *discs)
    light = game.trace(level).light
    starts, ends = in_scene(level, light.segments[:, :2]), in_scene(level, light.segments[:, 2:])
    x, y = ((starts + ends) / 2).T
    inside = np.hypot(x[:, None] - centers[:, 0], y[:, None] - centers[:, 1]) < radii
    in_box = (abs(x - 200) < 30) & (abs(y - 50) < 50)
    assert light.index == pytest.approx(np.where(inside, indices, 1).prod(axis=1) * np.where(in_box, 1.2, 1))
    assert np.hypot(*(ends - starts).T).min() > 1e-8
    assert len(text) < 200_000
