"""Scenes in the format of Ray Optics Simulation."""

import json

import numpy as np

from game.files.rayoptics.convert import convert_scene


def thing(kind, *points, **keys):
    return {"type": kind, **{f"p{n}": {"x": x, "y": y} for n, (x, y) in enumerate(points, 1)}, **keys}


def glass(*points, **keys):
    """A point with a third value lies on an arc."""
    return {"type": "Glass", "path": [{"x": x, "y": y, "arc": bool(arc)} for x, y, *arc in points], **keys}


def scene(*things, **keys):
    return {"version": 5, "objs": list(things), **keys}


def converted(*things, **keys):
    return convert_scene(json.dumps(scene(*things, **keys)))


def in_scene(level, points):
    return np.asarray(points) * (1, -1) * level.meta["scene_unit"] + level.meta["scene_origin"]


RAY = thing("SingleRay", (0, 50), (10, 50))

EVERY_OBJECT = scene(
    thing("SingleRay", (0, 0), (10, 1), wavelength="600"),
    thing("Beam", (0, 20), (0, 60), emisAngle=20),
    thing("AngleSource", (0, 100), (10, 100), symmetric=False),
    thing("PointSource", x=50, y=150),
    thing("Mirror", (300, 0), (320, 50), filter=True),
    thing("ArcMirror", (300, 60), (300, 120), (340, 90)),
    thing("ParabolicMirror", (300, 130), (300, 190), (320, 150)),
    thing("IdealMirror", (400, 0), (400, 90)),
    thing("IdealLens", (100, 0), (100, 90), focalLength=-50),
    thing("BeamSplitter", (120, 0), (140, 90), transRatio=0.3),
    thing("Blocker", (420, 0), (420, 200), filter=True),
    thing("CircleBlocker", (80, 180), (90, 180)),
    thing("Aperture", (60, 0), (60, 90), (60, 30), (60, 50)),
    thing("Detector", (280, 0), (280, 200)),
    glass((160, 0), (200, 0), (220, 40, "arc"), (200, 80), (160, 80)),
    glass((150, 20), (180, 20), (180, 120)),
    thing("CircleGlass", (200, 150), (220, 150)),
    thing("PlaneGlass", (0, 220), (100, 225)),
    thing("CropBox", (0, 0), p4={"x": 500, "y": 250}),
    thing("CustomMirror", (450, 0), (450, 60), eqn="0.2x^2"),
    thing("CustomGlass", (450, 80), (450, 120)),
    thing("ParamMirror", origin={"x": 560, "y": 50}, pieces=[{"eqnX": "t", "eqnY": "t^3", "tMin": 0, "tMax": 3}]),
    thing("CurveMirror", points=[{"a1": {"x": 600, "y": 0}, "c1": {"x": 620, "y": 0}}, {"a1": {"x": 600, "y": 40}}]),
    thing("CircleGrinGlass", (560, 150), (580, 150), refIndexFn="1.2+0.0001x", absorptionFn="0.01"),
    thing("DiffractionGrating", (640, 0), (640, 90), customBrightness=True, brightnesses=[0.5, 0.2]),
    thing("TextLabel", x=0, y=240, text="θ", fontSize=12),
    thing("Ruler", (0, 210), (90, 210)),
    thing("Drawing", strokes=[[0, 200, 9, 190]]),
    thing("ModuleObj", module="Row", points=[{"x": 660, "y": 0}], params={"n": 2}),
    modules={
        "Row": {
            "params": ["n=1:1:9:3"],
            "vars": ["f(i) = x_1 + 10i"],
            "objs": [thing("Blocker", ("`f(i)`", 0), ("`f(i)`", 9)) | {"for": "i=1:1:n", "if": "i > 0"}],
        }
    },
    simulateColors=True,
)
