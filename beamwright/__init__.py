"""Beamwright under its own name: the same objects as in `game`, imported as lazily."""

from typing import TYPE_CHECKING

import game

if TYPE_CHECKING:
    from game import *  # noqa: F403
    from game import __version__ as __version__
else:
    __all__ = game.__all__

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'beamwright' has no attribute {name!r}")
        return getattr(game, name)


def __dir__() -> list[str]:
    return game.__all__
