"""The kernel is compiled once for each form of scene. A tiny level of the same form compiles it outside any budget."""

import functools

from game.puzzle.model.level import Level
from game.puzzle.simulate.tables import level_tables


def tiny_level_like(level: Level) -> Level:
    """The same object for all levels of one form. It has a board only if the level has."""
    scene = level_tables(level).scene
    return tiny_level(has_board=bool(level.board), is_full=scene.full is not None, is_graded=scene.grades is not None)


@functools.cache
def tiny_level(*, has_board: bool, is_full: bool, is_graded: bool) -> Level:
    return Level.model_validate(
        {
            "board": {"holes": []} if has_board else None,
            "laser": [{"at": [1, 1], "angle": 0}],
            "target": [{"at": [2, 1]}],
            "waveplate": [{"line": [[5, 5], [5, 6]]}] * is_full,
            "glass": [{"rectangle": [[7, 5], [8, 6]], "index": "1 + x / 10"}] * is_graded,
        }
    )
