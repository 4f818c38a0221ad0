"""A level's parts as selectable items, valid or not: their geometry on the field, and hit testing."""

import contextlib
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
import shapely
from pydantic import ValidationError

from game.app.editor.document.data import Ref
from game.app.editor.document.schema import keys_of, required_values
from game.app.editor.document.transform import ORIGIN, figure_center, has_origin, middle, minus, plus, rotated
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Floats, Outline, Point
from game.geometry.shapes.pen import ShapeError
from game.puzzle.model.annotations import Label, LineAnnotation, Protractor
from game.puzzle.model.components import Laser, Optic, SecondPose
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import MAX_EDGES, Points, Table
from game.puzzle.model.kinds.media import Fiber
from game.puzzle.model.parts import Detector, Part, Zone
from game.puzzle.model.receivers import Receiver
from game.puzzle.model.shapes import Shaped
from game.puzzle.model.state import Placement
from game.puzzle.model.validation.shapes import shape_faults
from game.render.scene.lettering import label_box

T = TypeVar("T", bound=Table)

_HOUSING_FRONT, _HOUSING_BACK, _HOUSING_SIDE = 0.1, 0.72, 0.25
_FLATNESS = 1 / 2000
"""The tolerance for flattening curves, as a fraction of the shape's size."""


def parse_leniently(model: type[T], table: Data) -> tuple[T, bool]:
    """Parse a table, dropping the values that fail validation. Also returns whether none was dropped."""
    try:
        return model.unchecked(table), True
    except ValidationError as invalid:
        bad_keys = {error["loc"][0] for error in invalid.errors()}
    rest = {key: value for key, value in table.items() if key not in bad_keys and key in model.model_fields}
    return model.unchecked(required_values(keys_of(model)) | rest), False


@dataclass(frozen=True, eq=False)
class ParsedPart:
    """One part's table, its model, and the geometry that depends on nothing else."""

    table: Data
    part: Part
    fits: bool
    """Whether every value of the table passed validation."""

    @classmethod
    def of(cls, model: type[Part], table: Data) -> Self:
        return cls(table, *parse_leniently(model, table))

    @property
    def is_movable(self) -> bool:
        """Whether it has a valid position and shape. Otherwise only the inspector can edit it."""
        return self.fits and (self.outline is not None or isinstance(self.part, Laser | Label))

    @cached_property
    def middle(self) -> Point:
        """The centre of its shape."""
        center = None if "copies" in self.table else figure_center(self.part)
        return center or (middle(self.outline.bounding_box()) if self.outline else ORIGIN)

    @cached_property
    def faults(self) -> list[Fault]:
        return list(shape_faults(self.part))

    @cached_property
    def outline(self) -> Outline | None:
        """In local coordinates. None for a laser, and for a shape that is invalid or too large."""
        part = self.part
        if isinstance(part, Receiver):
            return Outline.ellipse(ORIGIN, (part.radius, part.radius))
        with contextlib.suppress(ShapeError):
            if isinstance(part, Fiber) and not self.faults:
                return part.outline()
            if isinstance(part, Fiber) and part.line is None:
                return part.center_outline()
            if isinstance(part, Fiber | Detector | LineAnnotation) and part.line and len(part.line) > 1:
                return Outline.through(part.line, closed=False)
            if isinstance(part, Shaped) and 0 < part.edge_count <= MAX_EDGES:
                return part.outline()
        return None


@dataclass(frozen=True, eq=False)
class Item:
    """A part, its second pose, or a placement of the solution, at the position where the editor shows it."""

    ref: Ref
    table: Data
    model: Table
    """`table` parsed: the part, the second pose or the placement."""
    parsed: ParsedPart
    at: Point
    angle: float
    unit: float = 1
    """The scale of a laser's housing: about a sixteenth of the field's width."""
    lead: "Item | None" = None
    """For a member, the part about whose origin its table is written."""
    members: tuple[ParsedPart, ...] = ()
    """Members that are picked and outlined as part of this item, having no items of their own in this pose."""

    @property
    def part(self) -> Part:
        return self.parsed.part

    @property
    def is_part(self) -> bool:
        return self.model is self.part

    @property
    def is_placed(self) -> bool:
        return isinstance(self.model, Placement)

    @property
    def is_second_pose(self) -> bool:
        return isinstance(self.model, SecondPose)

    @property
    def is_on_shelf(self) -> bool:
        """Whether it is a piece in the tray, or a member of one."""
        return (self.lead or self).is_in_tray

    @property
    def origin(self) -> Point | None:
        """The point that snaps to the grid or to a hole, unless only its vertices place it."""
        if "at" in self.table or self.is_second_pose:
            return self.center
        return self.to_field(center) if (center := figure_center(self.model)) else None

    @property
    def tray_count(self) -> int:
        return getattr(self.model, "tray", 0)

    @property
    def is_in_tray(self) -> bool:
        """Tray pieces are shown in a row below the field."""
        return bool(self.tray_count)

    def to_field(self, point: Point) -> Point:
        return plus(self.at, rotated(point, self.angle))

    def to_local(self, point: Point) -> Point:
        return rotated(minus(point, self.at), -self.angle)

    @cached_property
    def center(self) -> Point:
        """The centre of rotation."""
        return (
            self.at if self.is_placed or has_origin(self.parsed.table, self.part) else self.to_field(self.parsed.middle)
        )

    @cached_property
    def outline(self) -> Outline | None:
        return self.parsed.outline and self.parsed.outline.moved(self.at, self.angle)

    @cached_property
    def lines(self) -> list[Floats]:
        optics = [(each.outline, each.part) for each in self.members if each.outline and isinstance(each.part, Optic)]
        outlines = [outline.moved(part.at, part.angle).moved(self.at, self.angle) for outline, part in optics]
        return [*self._own_lines(), *(line for each in outlines for line in _flattened(each))]

    def _own_lines(self) -> list[Floats]:
        if isinstance(self.part, Laser):
            across = max(_HOUSING_SIDE * self.unit, self.part.width / 2)
            corners = (0, -1), (0, 1), (-_HOUSING_BACK, 1), (-_HOUSING_BACK, -1), (0, -1)
            return [np.array([self.to_field(((x + _HOUSING_FRONT) * self.unit, y * across)) for x, y in corners])]
        if isinstance(label := self.part, Label):
            return [np.array([self.to_field(corner) for corner in label_box(label, self.unit)])]
        if isinstance(self.part, Protractor) and self.outline:
            radius = math.dist(*self.part.line)
            return [*_flattened(self.outline), *_flattened(Outline.ellipse(self.part.line[0], (radius, radius)))]
        return _flattened(self.outline) if self.outline else []

    @cached_property
    def points(self) -> Floats:
        return np.vstack(self.lines) if self.lines else np.array([self.at], dtype=float)

    @cached_property
    def bounds(self) -> list[float]:
        """Left, bottom, right and top."""
        return [*self.points.min(axis=0).tolist(), *self.points.max(axis=0).tolist()]

    @cached_property
    def anchors(self) -> Floats:
        """Its snap points."""
        if self.outline is None or isinstance(self.part, Receiver):
            return np.array([self.at], dtype=float)
        inner = [self.to_field(center)] if (center := figure_center(self.part)) else []
        if isinstance(self.part, Fiber):
            inner = [self.to_field(point) for point in self.part.line or ()]
        elif isinstance(self.part, Shaped) and self.part.lens and self.part.lens.vertex:
            inner = [self.to_field(point) for point in self.part.lens.vertices]
        return np.vstack([self.outline.edges[:, :4].reshape(-1, 2), *inner])

    @cached_property
    def edges(self) -> shapely.Geometry:
        return shapely.MultiLineString(self.lines) if self.lines else shapely.Point(self.at)

    @property
    def is_hollow(self) -> bool:
        """Whether its inside is empty, so that a drag there starts a marquee selection."""
        return isinstance(self.part, Zone) or getattr(self.part, "hollow", False)

    def covers(self, point: Point) -> bool:
        left, bottom, right, top = self.bounds
        if not (left <= point[0] <= right and bottom <= point[1] <= top) or (self.outline and not self.outline.closed):
            return False
        return bool(shapely.contains_xy(self._rings, *point).sum() % 2)

    @cached_property
    def _rings(self) -> list[shapely.Polygon]:
        return [shapely.Polygon(line) for line in self.lines if len(line) > 3]


class Rail(Table):
    line: Points


class RailItem(Item):
    """A piece's rail. Its table is `{"line": rail}`, so that it is moved and reshaped like any other chain."""

    @cached_property
    def points(self) -> Floats:
        return np.array(self.table["line"], dtype=float)

    @cached_property
    def center(self) -> Point:
        return middle(self.points)

    @cached_property
    def anchors(self) -> Floats:
        return self.points

    def _own_lines(self) -> list[Floats]:
        return [self.points]

    def covers(self, point: Point) -> bool:
        return False


def _flattened(outline: Outline) -> list[Floats]:
    return outline.polylines(outline.extent * _FLATNESS or 1)


def item_at(items: list[Item], point: Point, reach: float, include_hollow: bool = False) -> Item | None:
    """The item with the nearest edge within reach, or else the smallest that covers the point."""
    covering = [item for item in items if (include_hollow or not item.is_hollow) and item.covers(point)]
    # A laser, a target or a label is picked by its body, even where an edge runs through it.
    if small := [item for item in covering if isinstance(item.part, Laser | Receiver | Label)]:
        return min(small, key=lambda item: math.dist(item.at, point))
    gaps = shapely.distance([item.edges for item in items], shapely.Point(point))
    # A piece is picked in front of the rail that it stands on.
    gaps = np.where([isinstance(item, RailItem) for item in items] & (gaps <= reach), reach, gaps) if items else gaps
    if items and gaps.min() <= reach:
        return items[len(items) - 1 - int(gaps[::-1].argmin())]
    return min(covering, key=lambda item: float(np.ptp(item.points, axis=0).prod()), default=None)


def items_within(items: list[Item], corner: Point, opposite: Point) -> list[Item]:
    """The items that a box contains or crosses."""
    box = shapely.envelope(shapely.LineString([corner, opposite]))
    return [item for item in items if box.intersects(item.edges)]
