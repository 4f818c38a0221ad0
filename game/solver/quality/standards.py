"""Further checks for the campaign: on each of its levels, and on the whole."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from game.puzzle.model.level import Level
from game.solver.plays import PlaySpace
from game.solver.quality.gate import Gate

LEAST_LEVELS_PER_CHAPTER = 12
LEAST_SHARE_WITH_PIECES = Fraction(2, 3)
FIRST_PIECE_BY = 4


def level_standards(level: Level, *, teaches: bool) -> Iterator[Gate]:
    """`teaches` marks a chapter's first level."""
    lacking = [
        key for key in ("name", "brief", "hint", "lesson", "par", "solution") if getattr(level, key) in ("", None)
    ]
    yield Gate.judged(
        "complete", not lacking, f"it lacks {', '.join(lacking)}" if lacking else "words, par and solution"
    )
    if level.solution and level.par is not None and not level.prediction:
        used = len(level.solution.place)
        yield Gate.judged("par is met", used <= level.par, f"the solution places {used}, and par is {level.par}")
    if not teaches:
        chooses = bool(level.pieces or level.prediction or len(PlaySpace(level).controls) > 1)
        asked = "pieces, prediction or coupled aims"
        yield Gate.judged(
            "a choice", chooses, f"it has {asked}" if chooses else f"one live aim can be swept: add {asked}"
        )


def campaign_standards(chapters: Sequence[Sequence[Level]]) -> Iterator[Gate]:
    levels = [level for chapter in chapters for level in chapter]
    sizes = [len(chapter) for chapter in chapters]
    yield Gate.judged(
        "full chapters",
        min(sizes, default=0) >= LEAST_LEVELS_PER_CHAPTER,
        f"the chapters hold {sizes}, and each needs at least {LEAST_LEVELS_PER_CHAPTER}",
    )
    least = math.ceil(LEAST_SHARE_WITH_PIECES * len(levels))
    with_pieces = [number for number, level in enumerate(levels, 1) if level.solution and level.solution.place]
    yield Gate.judged(
        "mostly pieces",
        len(with_pieces) >= least,
        f"{len(with_pieces)} levels need pieces, and at least {least} must",
    )
    first = min(with_pieces, default=None)
    yield Gate.judged(
        "an early piece",
        first is not None and first <= FIRST_PIECE_BY,
        f"the first piece comes {f'in level {first}' if first else 'never'}, and must by level {FIRST_PIECE_BY}",
    )
    names = [level.name for level in levels]
    repeated = sorted({name for name in names if names.count(name) > 1})
    yield Gate.judged("distinct names", not repeated, f"repeated: {', '.join(repeated)}" if repeated else "all differ")
