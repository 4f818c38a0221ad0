"""The layout of the play screen, in points."""

from dataclasses import dataclass
from functools import cached_property

from game.app.machine import timeline
from game.app.sliders.strip import strip_box
from game.app.ui.box import Box
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import Level

_TOP, _BOTTOM, _SIDE = 78, 62, 66
_SLOT, _SLOT_GAP = 76, 8


@dataclass(frozen=True)
class PlayLayout:
    """The title is above the field, the goals below it, the tray to its left and the tools to its right."""

    level: Level
    size: Point

    @cached_property
    def margins(self) -> tuple[float, float, float, float]:
        return self._left, _TOP, _SIDE, _BOTTOM + self._strips

    @property
    def _left(self) -> float:
        return self.tray.right + 12 if self.level.pieces else _SIDE

    @property
    def _strips(self) -> float:
        return self.timeline.height + (self.sliders.height and self.sliders.height + 6)

    @cached_property
    def middle(self) -> float:
        return (_TOP + self.size[1] - _BOTTOM) / 2

    @cached_property
    def bench(self) -> Box:
        """The area between the heading and the goals."""
        return Box(0, _TOP - 8, self.size[0], self.size[1] - _TOP - _BOTTOM - self._strips + 14)

    @cached_property
    def tray(self) -> Box:
        count = len(self.level.pieces)
        height = min(count * (_SLOT + _SLOT_GAP) - _SLOT_GAP, self.size[1] - _TOP - _BOTTOM)
        return Box(14, self.middle - height / 2, _SLOT, height) if count else Box(0, 0, 0, 0)

    @cached_property
    def slots(self) -> dict[str, Box]:
        """By the piece's id."""
        pieces = self.level.pieces
        gap = min(_SLOT_GAP, self.tray.height / (4 * len(pieces) or 1))
        return {piece.id: box for piece, box in zip(pieces, self.tray.rows(len(pieces), gap), strict=True)}

    @cached_property
    def footer(self) -> Box:
        return Box(14, self.size[1] - _BOTTOM + 9, self.size[0] - 28, 44)

    @cached_property
    def timeline(self) -> Box:
        """Above the footer. It has no height in a level with no switch."""
        height = timeline.HEIGHT + 4 if self.level.switch else 0
        return self.footer._replace(top=self.footer.top - height, height=height)

    @cached_property
    def under_sliders(self) -> Box:
        """What the sliders stand on: the timeline, between the tray and the tools."""
        return self.timeline._replace(left=self._left, width=self.size[0] - self._left - _SIDE)

    @cached_property
    def sliders(self) -> Box:
        """It has no height in a level with no slider."""
        return strip_box(self.level, self.under_sliders)

    @cached_property
    def field(self) -> Box:
        """The part of `bench` between the tray and the tools."""
        left, _, right, _ = self.margins
        return self.bench._replace(left=left, width=self.size[0] - left - right)

    def takes_back(self, pixel: Point) -> bool:
        """Whether a piece dropped here returns to the tray."""
        return self.tray.inset(-10).holds(pixel)

    def slot_at(self, pixel: Point) -> str | None:
        return next((name for name, box in self.slots.items() if box.holds(pixel)), None)
