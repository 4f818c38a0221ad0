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


def board(**keys):
    """Holes from (3, 2) to (11, 7), with a wall on (6, 3), and a zone beside them that takes only `flat`."""
    return Level.model_validate(
        {
            "board": {"step": 1},
            "zone": [{"polygon": box(2.5, 1.5, 11.5, 7.5)}, {"polygon": box(12.5, 1.5, 14.5, 4.5), "takes": "flat"}],
            "laser": [{"id": "laser", "at": [1, 4], "angle": 0, "turn": [-45, 45]}],
            "target": [{"id": "goal", "at": [15.5, 8.5]}],
            "wall": [{"polygon": box(5.6, 2.6, 6.4, 3.4)}],
            "mirror": [
                {"id": "flat", "line": [[-0.4, 0], [0.4, 0]], "angle": 45, "tray": 3},
                {"id": "long", "line": [[-0.7, 0], [0.7, 0]], "tray": 2},
            ],
            "splitter": [{"id": "split", "line": [[-0.4, 0], [0.4, 0]], "angle": 45, "tray": 2}],
            **keys,
        }
    )


def machine(**keys):
    """A switch that moves a laser and opens a door, with a rail, a laser in the tray and a piece of two optics."""
    return Level.model_validate(
        {
            "zone": [{"polygon": box(1, 1, 9, 6)}, {"polygon": box(10, 1, 15, 6), "takes": "lamp"}],
            "laser": [
                {"id": "laser", "at": [1, 8], "angle": 0},
                {"id": "rover", "at": [12, 7], "angle": 270, "move": {"when": "key", "at": [14, 7]}},
                {"id": "lamp", "color": "green", "tray": 2},
            ],
            "switch": [{"id": "key", "at": [6, 8]}],
            "target": [{"id": "goal", "at": [15.5, 8.5]}],
            "wall": [{"polygon": box(6, 2.5, 7, 3.5)}, {"id": "door", "line": [[9.5, 1], [9.5, 6]], "unless": "key"}],
            "mirror": [
                {"id": "slider", "line": [[0, -0.4], [0, 0.4]], "tray": 2, "rail": [[2, 3], [9, 3], [9, 5]]},
                {"id": "pair", "line": [[-0.4, 0], [0.4, 0]], "tray": 2},
            ],
            "glass": [{"polygon": box(-0.3, 0.8, 0.3, 1.2), "part_of": "pair"}],
            **keys,
        }
    )
