"""What the calendar and the endless run's page share: a column of words on the left, and tiles on the right."""

from game.app.play.daily import GRADES
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.painter import Painter
from game.app.ui.screen import Shell
from game.geometry.shapes.outline import Point

_COLUMN, _GUTTER = 290, 44


def begin_page(shell: Shell, above: str, heading: str) -> tuple[Box, Box]:
    """Draws the back button and the heading. Returns the column below the heading, and the room for tiles."""
    page = Box.around(shell.box.center, min(shell.size[0] - 128, 1060), min(shell.size[1] - 72, 540))
    shell.ui.icon_button("back", Box(14, 14, 44, 44), icons.BACK, shell.pop, shortcuts.BACK.tip("Main menu"))
    shell.paint.text((page.left, page.top), above, theme.LABEL, theme.ACCENT)
    shell.paint.text((page.left - 2, page.top + 17), heading, theme.HEADING)
    tiles = page._replace(left=page.left + _COLUMN + _GUTTER, width=page.width - _COLUMN - _GUTTER)
    return Box(page.left, page.top + 84, _COLUMN, page.height - 84), tiles


def draw_totals(paint: Painter, column: Box, totals: dict[str, int]) -> None:
    """Large numbers side by side, each over its name. The first is gold."""
    for index, ((name, value), cell) in enumerate(zip(totals.items(), column.columns(len(totals), 0), strict=True)):
        paint.text((cell.left, cell.top), str(value), theme.HEADING, theme.GOLD if value and not index else theme.TEXT)
        paint.text((cell.left + 1, cell.top + 48), name, theme.SMALL, theme.MUTED)


def draw_grade(paint: Painter, center: Point, grade: int, pitch: float, color: theme.Color) -> None:
    for pip in range(GRADES):
        at = center[0] + pitch * (pip - (GRADES - 1) / 2), center[1]
        paint.disc(at, pitch * 0.3, color if pip < grade else theme.LINE)
