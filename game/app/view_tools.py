"""The buttons that work the camera, for players with only a mouse."""

from collections.abc import Callable

from game.app import icons
from game.app.icons import Icon
from game.app.view import View

Tool = tuple[str, Icon, Callable[[], None] | None, str, bool]
"""A name, an icon, an action unless it is greyed out, a tip, and whether it is on."""

_WHOLE: Icon = [[(8 * x, 3 * y), (8 * x, 7 * y), (4 * x, 7 * y)] for x in (1, -1) for y in (1, -1)]
_PERSPECTIVE: Icon = [[(-4.5, -6), (4.5, -6), (9, 6), (-9, 6), (-4.5, -6)], [(0, -6), (0, 6)], [(-6.3, -1), (6.3, -1)]]


def view_tools(view: View) -> list[Tool]:
    tools: list[Tool] = [
        ("tilt", icons.CUBE, view.toggle_tilt, f"{'Flatten' if view.tilted else 'Tilt'} the bench  ·  T", view.tilted),
        ("home", _WHOLE, None if view.is_home else view.reset, "Show the whole bench  ·  Home", False),
    ]
    if view.tilted:
        tip = f"Perspective is {'off' if view.orthographic else 'on'}  ·  O"
        tools.append(("perspective", _PERSPECTIVE, view.toggle_perspective, tip, not view.orthographic))
    return tools
