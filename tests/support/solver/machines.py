"""Small machines and boards whose answers are known, for the solver's tests."""

from tests.support.solver.puzzles import MIRROR, level

LASER = {"id": "laser", "at": [1, 2], "angle": 0, "turn": False}


def placed(*poses, piece="mirror"):
    return {"place": [{"piece": piece, "at": [x, y], "angle": angle} for x, y, angle in poses]}


def door(**keys):
    """One beam must hold the switch, so that the other gets through the door to where a mirror can turn it."""
    tables = {
        "par": 2,
        "laser": [LASER | {"color": "green"}, LASER | {"id": "upper", "at": [1, 6], "color": "red"}],
        "switch": [{"id": "key", "at": [5, 0.5], "color": "green"}],
        "wall": [
            {"line": [[8, 0], [8, 5.5]]},
            {"line": [[8, 6.5], [8, 9]]},
            {"id": "door", "line": [[8, 5.5], [8, 6.5]], "unless": "key"},
        ],
        "mirror": [MIRROR | {"tray": 2}],
        "target": [{"at": [12, 2], "color": "red"}],
        "solution": placed((5, 2, 135), (12, 6, 135)),
    }
    return level(**tables | keys)


def relay(**keys):
    """Three sealed rooms. A switch in each starts the laser of the next."""
    tables = {
        "par": 3,
        "laser": [
            LASER,
            LASER | {"id": "second", "at": [6, 2], "when": "one"},
            LASER | {"id": "third", "at": [11, 2], "when": "two"},
        ],
        "switch": [{"id": "one", "at": [3, 7]}, {"id": "two", "at": [8, 7]}],
        "wall": [{"line": [[5, 0], [5, 9]]}, {"line": [[10, 0], [10, 9]]}],
        "mirror": [MIRROR | {"tray": 3}],
        "target": [{"at": [14, 7]}],
        "solution": placed((3, 2, 45), (8, 2, 45), (14, 2, 45)),
    }
    return level(**tables | keys)


def latch(**keys):
    """The latch brings a mirror into the beam that set it. Only from there does light pass the slit."""
    flap = {"line": [[-0.5, 0], [0.5, 0]], "at": [14, 8], "angle": 45, "move": {"when": "key", "at": [3, 2]}}
    tables = {
        "par": 2,
        "laser": [LASER],
        "switch": [{"id": "key", "at": [9, 0.5], "latch": True}],
        "wall": [{"line": [[0, 4], [2.8, 4]]}, {"line": [[3.2, 4], [16, 4]]}],
        "zone": [{"rectangle": [[6, 0], [16, 4]]}, {"rectangle": [[0, 5], [16, 9]]}],
        "mirror": [MIRROR | {"tray": 2}, flap],
        "target": [{"at": [10, 6]}],
        "solution": placed((9, 2, 135), (3, 6, 45)),
    }
    return level(**tables | keys)


def corner(**keys):
    """A board on which two mirrors take the beam up and on, in any of several columns."""
    tables = {
        "par": 2,
        "size": [8, 6],
        "board": {"step": 1, "turn": 90},
        "zone": [{"rectangle": [[1.5, 0.5], [6.5, 5.5]]}],
        "laser": [LASER],
        "mirror": [{"id": "mirror", "line": [[-0.4, 0], [0.4, 0]], "angle": 45, "tray": 2}],
        "target": [{"at": [7, 4]}],
        "solution": placed((3, 2, 45), (3, 4, 45)),
    }
    return level(**tables | keys)
