"""Mouse interaction on the field: drawing with a tool, selecting and dragging. Points are in field coordinates."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from game.app.editor.canvas import gizmos, plugs
from game.app.editor.canvas.gizmos import DragFunction, Gizmo
from game.app.editor.canvas.snapping import REACH_PIXELS, Snapping
from game.app.editor.canvas.tools import CHAIN, HOLE_TOOL, RAY, SPOT, VIEW_TOOL, Tool, default_tool
from game.app.editor.document.data import Ref, appended, pair
from game.app.editor.document.edits.boards import editable_holes, with_hole_toggled
from game.app.editor.document.edits.solutions import free_id
from game.app.editor.document.items import Item, item_at, items_within
from game.app.editor.document.preview import PLACED
from game.app.editor.document.session import EditSession
from game.app.editor.document.transform import direction, plus, rotated
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Floats, Point
from game.puzzle.rules.holes import board_holes

_DRAG_PIXELS = 5
"""A press that moves less is a click."""
_DRAWING_DRAG_PIXELS = 20
_TAG_REACH_PIXELS = 22
_NAMED_KINDS = ("laser", "target")
"""Kinds that get an id when they are drawn."""


@dataclass
class _Press:
    start: Point
    drag: DragFunction | None = None
    """None for a marquee selection."""
    clicked: Item | None = None
    """The item to select if the press ends as a click."""
    gizmo: Gizmo | None = None
    is_drag: bool = False
    is_placing: bool = False
    """Whether it drags a piece from the shelf."""


class CanvasMouse:
    def __init__(self, session: EditSession, last_tools: dict[str, Tool] | None = None) -> None:
        self.session = session
        self.at: Point = (0, 0)
        self.pixel = 0.02
        """The length on the field of one pixel."""
        self.snaps_to_grid = self.snaps_to_vertices = True
        self.is_snap_off = False
        """Whether a held modifier key suspends snapping."""
        self.tool: Tool | None = None
        self.clicks: list[Point] = []
        """The points of the shape that is being drawn."""
        self.is_on_field = False
        """Whether the pointer is over the field, or in a drag that began there."""
        self.is_keyed = False
        """Whether the keys moved the pointer last, and not the mouse."""
        self.hovered_gizmo: Gizmo | None = None
        self.hovered_item: Item | None = None
        self._last_tools = {} if last_tools is None else last_tools
        self._press: _Press | None = None
        self._vertices: Floats | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._press or self.clicks)

    @property
    def is_hovering(self) -> bool:
        return self.is_on_field and not self.is_busy

    @property
    def active_gizmo(self) -> Gizmo | None:
        return self._press.gizmo if self._press else None

    @property
    def is_moving(self) -> bool:
        return bool(self._press and self._press.is_drag and self._press.drag and not self._press.gizmo)

    @property
    def snapping(self) -> Snapping:
        grid = self.snaps_to_grid and not self.is_snap_off
        level = self.session.preview.level
        if self.tool is HOLE_TOOL:
            return Snapping(self.pixel, grid, holes=editable_holes(level))
        snapping = Snapping(self.pixel, grid, holes=board_holes(level)) if grid else Snapping(self.pixel, grid)
        if self.is_snap_off or not self.snaps_to_vertices:
            return snapping
        return replace(snapping, vertices=self._snap_vertices() if self._vertices is None else self._vertices)

    @property
    def snapped(self) -> Point:
        """Where a click of the tool would land."""
        snapping = self.snapping
        if self.tool and self.tool.mode is RAY and self.clicks and not snapping.vertex_near(self.at):
            start = self.clicks[0]
            return plus(start, rotated((math.dist(start, self.at), 0), snapping.angle(direction(start, self.at))))
        return snapping.point(self.at, is_pulled=bool(self.tool and self.tool.mode in (SPOT, RAY)))

    @property
    def marquee(self) -> tuple[Point, Point] | None:
        """The corners of the selection box that is being dragged."""
        press = self._press
        return (press.start, self.at) if press and press.is_drag and not (press.drag or self.tool) else None

    @property
    def can_finish(self) -> bool:
        return bool(self.tool and self.tool.mode.open_ended and len(self.clicks) >= len(self.tool.mode.prompts))

    def gizmos(self) -> list[Gizmo]:
        if self.tool:
            return []
        return [*gizmos.gizmos_of(self.session, self.at, self.pixel), *plugs.wire_gizmos(self.session, self.pixel)]

    def gizmo(self) -> Gizmo | None:
        gaps = [(math.dist(gizmo.at, self.at) / self.pixel, gizmo) for gizmo in self.gizmos()]
        near = [(gap, gizmo) for gap, gizmo in gaps if gap <= (_TAG_REACH_PIXELS if gizmo.label else REACH_PIXELS)]
        return min(near, key=lambda each: each[0])[1] if near else None

    def item(self) -> Item | None:
        return None if self.tool else item_at(self.session.items, self.at, REACH_PIXELS * self.pixel)

    def update_hover(self) -> None:
        self.hovered_gizmo = self.gizmo() if self.is_hovering else None
        self.hovered_item = self.item() if self.is_hovering and not self.hovered_gizmo else None

    def toggle_grid(self) -> None:
        self.snaps_to_grid = not self.snaps_to_grid

    def choose_kind(self, kind: str | None) -> None:
        """Switch to the tool last used for a kind of part, or for None to selecting."""
        self.set_tool(self._last_tools.get(kind) or default_tool(kind) if kind else None)

    def set_tool(self, tool: Tool | None) -> None:
        self.cancel()
        self.tool = tool
        if tool:
            self._last_tools[tool.kind] = tool
            self.session.select(())

    def cancel(self) -> None:
        if self.is_busy:
            self._press, self.clicks, self._vertices = None, [], None
            self.session.reset_preview()

    def after_cancel(self, action: Callable[..., object], *arguments: object) -> Callable[[], None]:
        """A button callback that first cancels any drag or drawing in progress."""

        def callback() -> None:
            self.cancel()
            action(*arguments)

        return callback

    def move(self, at: Point) -> None:
        self.at, press = at, self._press
        if press and math.dist(at, press.start) > self.pixel * (_DRAWING_DRAG_PIXELS if self.tool else _DRAG_PIXELS):
            press.is_drag = True
        if self.clicks:
            self._show_drawing()
        elif press and press.is_drag and press.drag:
            if press.is_placing and not self.session.shows_solution:
                self.session.show_solution(True)
            self.session.preview_change(press.drag(at, self.snapping))

    def press(self, adding: bool = False) -> None:
        """With `adding`, a click toggles an item and keeps the rest of the selection."""
        session = self.session
        if self.tool is HOLE_TOOL:
            session.commit(with_hole_toggled(session.data, session.preview.level, self.snapped))
            return
        if self.tool:
            self._click()
            return
        self.cancel()
        gizmo, item = self.gizmo(), self.item()
        if gizmo and not adding:
            self._press = _Press(self.at, gizmo.drag, gizmo=gizmo)
        elif item and adding:
            is_in = item.ref in session.selection
            session.select([ref for ref in session.selection if ref != item.ref] + [item.ref] * (not is_in))
        elif item:
            self._press = self._start_move(item)
        else:
            session.select(session.selection if adding else ())
            self._press = _Press(
                self.at, clicked=None if adding else item_at(session.items, self.at, 0, include_hollow=True)
            )
        if self._press:
            self._vertices = self._snap_vertices(session.selection)

    def release(self) -> None:
        press, marquee, session = self._press, self.marquee, self.session
        self._press = None
        if press is None:
            return
        if self.tool:
            if press.is_drag and len(self.clicks) == 1:  # A drag counts as two clicks.
                self._click()
                self._press = None
            return
        self._vertices = None
        if marquee:
            session.select([*session.selection, *(item.ref for item in items_within(session.items, *marquee))])
        elif press.is_drag and not session.is_committed:
            is_placing = press.is_placing and session.preview.data != session.data
            placed = [ref for ref in session.preview.items if ref[:2] == PLACED][-1:]
            session.commit(session.preview.data, placed if is_placing else None)
        elif press.clicked and not press.is_drag:
            session.select([press.clicked.ref])
        elif press.gizmo and press.gizmo.click and not press.is_drag:
            session.commit(press.gizmo.click())

    def right_click(self) -> bool:
        """Ends a drawing, cancels a drag, or removes a vertex or a wire. Returns whether it did anything."""
        if self.can_finish:
            self.finish()
        elif self.is_busy:
            self.cancel()
        elif (gizmo := self.gizmo()) and gizmo.remove:
            self.session.commit(gizmo.remove())
        else:
            return False
        return True

    def undo_click(self) -> None:
        if len(self.clicks) < 2:
            self.cancel()
        else:
            self.clicks.pop()
            self._show_drawing()

    def finish(self) -> None:
        data, ref = self._drawn(self.clicks)
        self._press, self.clicks, self._vertices, self.tool = None, [], None, None
        self.session.commit(data, [ref] if ref else [])

    def _start_move(self, clicked: Item) -> _Press:
        """A member drags its whole piece, unless it alone is selected."""
        session = self.session
        item = clicked.lead if clicked.lead and session.selection != (clicked.ref,) else clicked
        if item.is_in_tray or {item.ref, clicked.ref}.isdisjoint(session.selection):
            session.select([item.ref])
        if item.is_in_tray:
            return _Press(self.at, gizmos.place_drag(session.data, item, self.at), clicked, is_placing=True)
        others = (other for other in session.selected if other.ref != item.ref)
        return _Press(self.at, gizmos.move_drag(session.data, [item, *others], self.at), clicked)

    def _click(self) -> None:
        assert self.tool
        mode, point = self.tool.mode, self.snapped
        if not self.clicks:
            self._vertices = self._snap_vertices()
        # A second click on the last point ends a drawing, and so does a return to a polygon's first.
        ends = self.clicks[-1:] + self.clicks[: mode is not CHAIN]
        is_repeat = any(point == end or math.dist(self.at, end) <= REACH_PIXELS * self.pixel / 2 for end in ends)
        if not is_repeat:
            self.clicks.append(point)
        if self.can_finish if is_repeat else not mode.open_ended and len(self.clicks) == len(mode.prompts):
            self.finish()
        else:
            self._press = _Press(self.at)
            self._show_drawing()

    def _show_drawing(self) -> None:
        """Preview the part, with its effect on the light, once the next click could complete it."""
        assert self.tool
        snapped = self.snapped
        points = self.clicks if snapped in (self.clicks[0], self.clicks[-1]) else [*self.clicks, snapped]
        is_whole = len(points) >= len(self.tool.mode.prompts)
        self.session.preview_change(self._drawn(points)[0] if is_whole else self.session.data)

    def _drawn(self, points: list[Point]) -> tuple[Data, Ref]:
        assert self.tool
        data, kind = self.session.data, self.tool.kind
        if self.tool is VIEW_TOOL:
            return data | {"view": [pair(point) for point in points]}, ()
        name = {"id": free_id(data, kind)} if kind in _NAMED_KINDS else {}
        return appended(data, (kind,), name | self.tool.table(points))

    def _snap_vertices(self, excluded: tuple[Ref, ...] = ()) -> Floats:
        anchors = [
            item.anchors
            for item in self.session.items
            if not item.is_on_shelf and {item.ref, (item.lead or item).ref[:2]}.isdisjoint(excluded)
        ]
        return np.vstack(anchors) if anchors else np.empty((0, 2))
