"""Where the editor's parts are in the window."""

from dataclasses import dataclass

from game.app.study.mode import PANEL_WIDTH
from game.app.ui.box import Box
from game.geometry.shapes.outline import Point

_TOP, _PALETTE, _STRIP, _STATUS, _GAP = 60, 132, 48, 40, 8
_POSITIONS, _VIEW_BUTTONS = 164, 124
_NARROW_PALETTE, _NARROW_WINDOW = 48, 1100


@dataclass(frozen=True)
class EditorLayout:
    size: Point

    @property
    def top(self) -> Box:
        return Box(0, 0, self.size[0], _TOP)

    @property
    def is_narrow(self) -> bool:
        """The palette then gives up its words."""
        return self.size[0] < _NARROW_WINDOW

    @property
    def palette(self) -> Box:
        return Box(_GAP, _TOP, _NARROW_PALETTE if self.is_narrow else _PALETTE, self.size[1] - _TOP - _GAP)

    @property
    def side(self) -> Box:
        return self.palette._replace(left=self.size[0] - PANEL_WIDTH - _GAP, width=PANEL_WIDTH)

    @property
    def bench(self) -> Box:
        """All between the panels."""
        left = self.palette.right + _GAP
        return self.palette._replace(left=left, width=self.side.left - _GAP - left)

    @property
    def strip(self) -> Box:
        """Above the field, for the tool's shapes and the view's buttons."""
        return self.bench._replace(height=_STRIP - _GAP)

    @property
    def positions(self) -> Box:
        """The choice between the start and the solution."""
        return self.strip._replace(width=_POSITIONS)

    @property
    def banner(self) -> Box:
        """It may grow downwards."""
        left = self.positions.right + _GAP
        return self.strip._replace(left=left, width=self.strip.right - _VIEW_BUTTONS - left)

    @property
    def status(self) -> Box:
        return self.bench._replace(top=self.bench.bottom - _STATUS, height=_STATUS)

    def margins(self, field: Point, tray_depth: float) -> tuple[float, float, float, float]:
        """What the field keeps clear of, with room below it for a shelf this deep."""
        bench = self.bench.inset(_GAP)
        room = bench.height - _STRIP - _STATUS
        tray = tray_depth * min(bench.width / field[0], room / (field[1] + tray_depth))
        below = self.size[1] - bench.bottom + _STATUS + min(tray, room / 2)
        return bench.left, bench.top + _STRIP, self.size[0] - bench.right, below
