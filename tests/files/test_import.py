import json
import math
from pathlib import Path

import numpy as np
import pytest

import game
from game.files.rayoptics import convert_scene, import_scene
from game.puzzle.bodies import scenery
from tests.support.scenes import EVERY_OBJECT, glass, scene, thing

# That program's own scenes and readings are not ours to ship. They are tested if they lie beside the checkout.
THEIR_SCENES = sorted((Path(__file__).parents[3] / "shared" / "ray-optics").glob("*/*.json"))
RAY = thing("SingleRay", (0, 50), (10, 50))


def converted(*things, **keys):
    return convert_scene(json.dumps(scene(*things, **keys)))


def box(left, right, **keys):
    return glass((left, 0), (right, 0), (right, 100), (left, 100), partialReflect=False, **keys)


def in_scene(level, points):
    return np.asarray(points) * (1, -1) * level.meta["scene_unit"] + level.meta["scene_origin"]


@pytest.mark.parametrize("path", THEIR_SCENES, ids=lambda path: path.stem)
def test_their_scenes_convert_whole_and_agree_with_their_readings(path):
    level, _, notes = import_scene(path)
    result = game.trace(level)
    assert len(result.segments)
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
    }


def test_a_beam_crosses_a_detector_with_its_power_sign_and_place():
    beam, detector = thing("Beam", (0, 0), (0, 40), brightness=0.05), thing("Detector", (90, 0), (90, 70), binSize=20)
    assert game.trace(converted(beam, detector).level).detectors["detector1"].bins == pytest.approx([1, 1, 0, 0])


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
    odd = [thing("DiffractionGrating\n[[wall]]"), thing("Mirror", (0, 0)), RAY | {"lambert": 1}, thing("Ruler")]
    level, text, notes = converted(*odd, box(20, 30), thing("CircleGlass", (60, 50), (70, 50)), mode="images")
    assert not level.wall
    for words in ("`mode`", "1 (DiffractionGrating", "no `p2`", "`lambert`", "1 Ruler", "5 (Glass) reflects partly"):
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
