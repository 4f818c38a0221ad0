"""Small levels with pieces, for the tests of rules."""

from game.puzzle.model.level import Level

ROD = {"id": "rod", "line": [[-1, 0], [1, 0]], "tray": 3}
PRISM = {"id": "prism", "polygon": [[-0.6, -0.3], [0.6, -0.3], [0.1, 0.6]], "tray": 3}
BALL = {"id": "ball", "circle": {"radius": 0.5}, "tray": 3}
HOOK = {"id": "hook", "polygon": [[-0.7, -0.5], [0.7, -0.5], [0.7, 0], [0, 0], [0, 0.8], [-0.7, 0.8]], "tray": 3}


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def bench(*, mirror=(), glass=(), wall=(), **keys):
    """A level with a laser and a target in its top corners, four kinds of piece, and whatever else is given."""
    return Level.model_validate(
        {
            "laser": [{"id": "laser", "at": [0.5, 8.5], "angle": 0}],
            "target": [{"id": "goal", "at": [15.5, 8.5]}],
            "mirror": [ROD, *mirror],
            "glass": [PRISM, BALL, *glass],
            "wall": [HOOK, *wall],
            **keys,
        }
    )


def cluttered():
    """A bench with every kind of shape, as scenery and as a piece."""
    return bench(
        wall=[
            {"polygon": box(6, 1, 9.1, 4.1)},
            {"line": [[2, 6], [4, 7], [5, 5]]},
            {"circle": {"center": [12.5, 3.5], "radius": 2.5}, "hollow": True},
            {"gasket": {"triangle": [[10, 6.5], [14, 6.5], [12, 9]], "depth": 2}},
        ],
        glass=[
            {"polygon": [[1, 1], [5, 1], [5, 3], [4, 2], [2, 2], [1, 4]]},
            {"ellipse": {"center": [8, 8], "radii": [1.5, 0.5]}},
            {"id": "half", "path": "M 0.6 0 A 0.6 0.6 0 0 1 -0.6 0 Z", "tray": 3},
        ],
        mirror=[
            {"id": "door", "line": [[-1, 0], [1, 0]], "at": [3.5, 4], "turn": True},
            {"id": "dish", "path": "M -0.8 0.3 Q 0 -0.5 0.8 0.3", "tray": 3},
        ],
        fiber=[
            {"line": [[5.5, 8], [5.5, 5.5], [9, 5.5]], "width": 0.3, "bend": 0.8},
            {"id": "elbow", "line": [[-0.8, 0], [0, 0], [0, 0.8]], "width": 0.2, "bend": 0.4, "tray": 3},
        ],
    )
