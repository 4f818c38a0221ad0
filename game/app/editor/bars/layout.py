"""Where the editor's panels are in the window."""

from dataclasses import dataclass

from game.app.machine import timeline
from game.app.study.mode import PANEL_WIDTH
from game.app.ui.box import Box
from game.geometry.shapes.outline import Point

_TOP, _PALETTE, _CANVAS_BAR, _STATUS, _GAP = 60, 132, 48, 40, 8
_SOLUTION_TABS, _CAMERA_BUTTONS = 164, 124
_NARROW_PALETTE, _NARROW_WINDOW = 48, 1100


@dataclass(frozen=True)
class EditorLayout:
    size: Point

    @property
    def top(self) -> Box:
        return Box(0, 0, self.size[0], _TOP)

    @property
    def is_narrow(self) -> bool:
        """Whether the palette shows icons only."""
        return self.size[0] < _NARROW_WINDOW

    @property
    def palette(self) -> Box:
        return Box(_GAP, _TOP, _NARROW_PALETTE if self.is_narrow else _PALETTE, self.size[1] - _TOP - _GAP)

    @property
    def side(self) -> Box:
        return self.palette._replace(left=self.size[0] - PANEL_WIDTH - _GAP, width=PANEL_WIDTH)

    @property
    def bench(self) -> Box:
        """The area between the palette and the side panel."""
        left = self.palette.right + _GAP
        return self.palette._replace(left=left, width=self.side.left - _GAP - left)

    @property
    def canvas_bar(self) -> Box:
        """Above the field, for the tool's draw modes and the camera buttons."""
        return self.bench._replace(height=_CANVAS_BAR - _GAP)

    @property
    def solution_tabs(self) -> Box:
        """The Start and Solution tabs."""
        return self.canvas_bar._replace(width=_SOLUTION_TABS)

    @property
    def banner(self) -> Box:
        """The problem banner's smallest box. Long text makes it taller."""
        left = self.solution_tabs.right + _GAP
        return self.canvas_bar._replace(left=left, width=self.canvas_bar.right - _CAMERA_BUTTONS - left)

    @property
    def status(self) -> Box:
        return self.bench._replace(top=self.bench.bottom - _STATUS, height=_STATUS)

    @property
    def timeline(self) -> Box:
        return self.status._replace(top=self.status.top - timeline.HEIGHT - _GAP, height=timeline.HEIGHT)

    def margins(self, field: Point, tray_depth: float, has_timeline: bool) -> tuple[float, float, float, float]:
        """The camera's left, top, right and bottom margins, with room below the field for the tray row."""
        bench = self.bench.inset(_GAP)
        bars = _STATUS + (timeline.HEIGHT + _GAP) * has_timeline
        room = bench.height - _CANVAS_BAR - bars
        tray = tray_depth * min(bench.width / field[0], room / (field[1] + tray_depth))
        below = self.size[1] - bench.bottom + bars + min(tray, room / 2)
        return bench.left, bench.top + _CANVAS_BAR, self.size[0] - bench.right, below
