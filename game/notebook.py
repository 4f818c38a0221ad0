"""The picture that a notebook asks of a level or a result. It is the one import that goes up the layers."""

from typing import Any


def svg_of(shown: Any) -> str:
    from game.api.drawing import notebook_svg

    return notebook_svg(shown)
