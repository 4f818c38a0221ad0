"""Small levels with pieces, for the tests of rules."""

from game.puzzle.level import Level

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
