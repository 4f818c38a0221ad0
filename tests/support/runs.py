"""Small machines whose runs settle, loop or go on too long."""

from game.puzzle.model.level import Level

ERRANDS = """
laser = [{ id = "laser", at = [1, 3], turn = false }]
mirror = [
    { id = "rod", line = [[-0.6, -0.6], [0.6, 0.6]], tray = 1 },
    { line = [[-0.5, -0.5], [0.5, 0.5]], at = [2.5, 7], move = { when = "key", at = [4, 7] } },
]
switch = [{ id = "key", at = [4, 5], through = true, latch = true }, { id = "gate", at = [7, 7], through = true }]
wall = [{ rectangle = [[9.8, 6], [10.2, 8]], unless = "gate" }]
target = [{ id = "first", at = [4, 8.3], latch = true }, { id = "last", at = [14, 7] }]
"""
"""With the rod at [4, 3], the beam latches a target, moves a mirror into its own way, and opens a door."""


def blinker(*targets, rays=1, **keys):
    """Aimed at 0°, the laser lights a switch that shuts a door on it."""
    return Level(
        laser=[{"id": "laser", "at": [1, 3], "angle": 20, "rays": rays, "width": 0.1 * (rays > 1)}],
        switch=[{"id": "key", "at": [13, 3]}],
        wall=[{"line": [[6, 2], [6, 4]], "when": "key"}],
        target=[{"at": [9, 3], "through": True} | target for target in targets],
        **keys,
    )


def chain(length):
    """Each switch turns on the laser that lights the next."""
    lasers = [{"at": [1, 1 + k], **({"when": f"s{k - 1}"} if k else {})} for k in range(length)]
    switches = [{"id": f"s{k}", "at": [3, 1 + k]} for k in range(length)]
    return Level(size=[9, length + 2], laser=lasers, switch=switches, target=[{"at": [2, 1], "through": True}])
