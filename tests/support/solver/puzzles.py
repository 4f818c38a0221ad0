"""Small puzzles whose answers are known, for the solver's tests."""

from game.puzzle.model.level import Level

MIRROR = {"id": "mirror", "line": [[-0.6, 0], [0.6, 0]]}


def level(**tables):
    return Level.model_validate(tables)


def bank_shot(radius=0.25, **keys):
    """The one way in is by the mirror, where the target's image is at (14, 14)."""
    tables = {
        "laser": [{"id": "laser", "at": [2, 2], "angle": 0}],
        "mirror": [{"line": [[4, 8], [12, 8]]}],
        "wall": [{"rectangle": [[7.5, 0], [8.5, 5]]}],
        "target": [{"id": "goal", "at": [14, 2], "radius": radius}],
        "solution": {"aim": {"laser": 45}},
    }
    return level(**tables | keys)


PERISCOPE_SOLUTION = [
    {"piece": "mirror", "at": [4, 1.5], "angle": 45},
    {"piece": "mirror", "at": [4, 7.5], "angle": 45},
]


def periscope(**keys):
    """A fixed laser at the foot of a cliff, and a target on top. One mirror cannot do it."""
    tables = {
        "par": 2,
        "hint": "Up, then across.",
        "laser": [{"id": "laser", "at": [1, 1.5], "angle": 0, "turn": False}],
        "mirror": [MIRROR | {"tray": 2}],
        "wall": [{"rectangle": [[6, 0], [16, 6.5]]}],
        "target": [{"id": "goal", "at": [14, 7.5], "radius": 0.3}],
        "solution": {"place": PERISCOPE_SOLUTION},
    }
    return level(**tables | keys)
