"""Builds a displayable preview from any level data: the level without its faulty parts, its items and its faults."""

import copy
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import ValidationError

from game.app.editor.document.data import Ref, get
from game.app.editor.document.formulas import as_typed
from game.app.editor.document.items import Item, ParsedPart, Rail, RailItem, parse_leniently
from game.app.editor.document.transform import ORIGIN
from game.files.level.partial_validation import all_faults
from game.files.level.reader import with_formulas_resolved
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import Table
from game.puzzle.model.formulas.names import Names
from game.puzzle.model.kinds.dials import has_mounted_dial
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.state import Solution, State
from game.puzzle.model.validation.keys import key_faults
from game.puzzle.model.validation.limits import limit_fault
from game.puzzle.model.validation.references import reference_faults
from game.puzzle.rules.moves import aimables
from game.styles.solid import bench_unit

PLACED = ("solution", "place")


@dataclass(frozen=True, eq=False)
class Preview:
    data: Data
    level: Level
    """Safe to trace and draw."""
    state: State
    """The opening position, or the stored solution whether it is legal or not."""
    items: dict[Ref, Item]
    faults: list[Fault]

    @cached_property
    def faulty(self) -> set[Ref]:
        return {ref for fault in self.faults if (ref := self.owner(fault))}

    def owner(self, fault: Fault) -> Ref | None:
        return next((ref for ref in (fault.path[:2], fault.path[:3]) if ref in self.items), None)


class Previewer:
    """Caches the last preview's parts, so that each frame of a drag parses only the tables that changed."""

    def __init__(self) -> None:
        self._parsed: dict[Ref, ParsedPart] = {}
        self._items: dict[Ref, Item] = {}
        self._members: dict[str, tuple[ParsedPart, ...]] = {}
        self._own_ids: list[object] = []
        self._tray_row: dict[Ref, Point] = {}

    def preview(self, data: Data, show_solution: bool, is_committed: bool = True) -> Preview:
        """The tray is laid out only for committed data, or a piece would move from under the pointer mid-drag."""
        self._parse(data)
        keys = {key: value for key, value in data.items() if key not in PART_TYPES and key != "let"}
        settings, fits = parse_leniently(Level, keys)
        fits = fits and not ("let" in data and Names(data["let"], {}).faults)
        whole = self._level(settings, set())
        fits = fits and all(parsed.fits for parsed in self._parsed.values())
        faults = list(self._faults(whole)) if fits else _type_faults(data)
        left_out = {fault.path[:2] for fault in faults} | {ref for ref, s in self._parsed.items() if not s.fits}
        level = self._valid_level(settings, left_out) if faults else whole
        solution = settings.solution if show_solution and settings.solution else Solution()
        pieces = {piece.id for piece in level.pieces}
        state = State(
            {name: degrees for name, degrees in solution.aim.items() if name in aimables(level)},
            tuple(placed for placed in solution.place if placed.piece in pieces),
        )
        if is_committed:
            self._tray_row = dict(self._lay_out_tray(level.size))
        unit = bench_unit(level.size)
        parts = self._parts(state, unit)
        behind, placed = self._rails_and_second_poses(parts), self._placed(data, solution, unit)
        self._items = {item.ref: item for item in (*map(self._reused, behind), *parts, *map(self._reused, placed))}
        return Preview(data, level, state, self._items, faults)

    def _parse(self, data: Data) -> None:
        tables = {(kind, index): table for kind in PART_TYPES for index, table in enumerate(data.get(kind, ()))}
        own_ids = [table.get("id") for table in tables.values() if "id" in table]
        # A generated id depends on the part's index and on the ids that are taken.
        known = self._parsed if own_ids == self._own_ids else {}
        self._own_ids = own_ids
        self._parsed, taken = {}, {name for name in own_ids if isinstance(name, str)}
        for (kind, index), table in tables.items():
            parsed = known.get((kind, index))
            if parsed is None or parsed.table is not table:
                part, fits = parse_leniently(PART_TYPES[kind], table)
                parsed = ParsedPart(table, part.with_generated_id(index + 1, taken), fits)
            self._parsed[kind, index] = parsed
        self._members = {}
        for parsed in self._parsed.values():
            if "part_of" in parsed.table and (lead := getattr(parsed.part, "part_of", None)):
                self._members[lead] = *self._members.get(lead, ()), parsed

    def _level(self, settings: Level, left_out: set[Ref]) -> Level:
        parts: dict[str, list[object]] = {kind: [] for kind in PART_TYPES}
        for ref, parsed in self._parsed.items():
            if ref not in left_out:
                parts[parsed.part.kind].append(parsed.part)
        return Level.unchecked(dict(settings) | parts)

    def _faults(self, level: Level) -> Iterator[Fault]:
        if past_limit := limit_fault(level.size, level.tables):
            yield past_limit
            return
        environment = level.environment
        for ref, parsed in self._parsed.items():
            yield from (fault.under(*ref) for fault in (*key_faults(parsed.part, environment), *parsed.faults))
        yield from level.view_faults()
        if level.board:
            yield from (fault.under("board") for fault in level.board.faults(level.size))
        yield from reference_faults(level.tables, level.solution)

    def _valid_level(self, settings: Level, left_out: set[Ref]) -> Level:
        """The level without `left_out`. Some faults mask others, so the remaining parts are checked again."""
        if settings.board and any(settings.board.faults(settings.size)):
            settings = settings.model_copy(update={"board": None})
        if any(settings.view_faults()):
            settings = settings.model_copy(update={"view": None})
        level = self._level(settings, left_out)
        if limit_fault(level.size, level.tables):
            return self._level(settings, set(self._parsed))
        environment = level.environment
        kept = {ref: parsed for ref, parsed in self._parsed.items() if ref not in left_out}
        hidden = {ref for ref, parsed in kept.items() if parsed.faults or any(key_faults(parsed.part, environment))}
        # A part that names one that is left out must go too.
        refs = {kind: [ref for ref in kept if ref[0] == kind] for kind in PART_TYPES}
        hidden |= {refs[str(fault.path[0])][int(fault.path[1])] for fault in reference_faults(level.tables, None)}
        return self._valid_level(settings, left_out | hidden) if hidden else level

    def _lay_out_tray(self, size: Point) -> Iterator[tuple[Ref, Point]]:
        """The pieces in a row below the field, each with its origin on the grid."""
        step = 2.0 ** round(math.log2(bench_unit(size))) / 4
        taken = 6 * step
        for ref, parsed in self._parsed.items():
            if isinstance(part := parsed.part, Component) and part.tray:
                at_origin = self._whole(ref, parsed.table, part, parsed, (ORIGIN, part.opening_angle), bench_unit(size))
                left, _, right, top = at_origin.bounds
                x = math.ceil((taken - left) / step) * step
                yield ref, (x, math.floor(-top / step - 2) * step)
                taken = x + right + 4 * step

    def _parts(self, state: State, unit: float) -> list[Item]:
        items = []
        for ref, parsed in self._parsed.items():
            part = parsed.part
            angle = part.opening_angle if isinstance(part, Laser | Optic) else getattr(part, "angle", 0)
            at = self._tray_row.get(ref) or getattr(part, "at", ORIGIN)
            angle = angle if has_mounted_dial(part) else state.aims.get(part.id, angle)
            items.append(self._reused(Item(ref, parsed.table, part, parsed, at, angle, unit)))
        leads = {item.part.id: item for item in items if item.part.id in self._members and "part_of" not in item.table}
        for index, item in enumerate(items if leads else ()):
            if lead := leads.get(getattr(item.part, "part_of", "")):
                member = replace(item, at=lead.to_field(item.at), angle=lead.angle + item.angle, lead=lead)
                items[index] = self._reused(member)
        return items

    def _rails_and_second_poses(self, parts: list[Item]) -> Iterator[Item]:
        for item in parts:
            if not ("rail" in item.table or "move" in item.table) or not item.parsed.is_movable:
                continue
            if isinstance(part := item.part, Component) and part.rail and len(part.rail) > 1:
                table = {"line": item.table["rail"]}
                yield RailItem((*item.ref, "rail"), table, Rail(line=part.rail), item.parsed, ORIGIN, 0)
            if isinstance(part, Component) and part.move and not part.tray:
                pose = part.second_pose(item.angle)
                yield self._whole((*item.ref, "move"), item.table["move"], part.move, item.parsed, pose, item.unit)

    def _placed(self, data: Data, solution: Solution, unit: float) -> Iterator[Item]:
        pieces = {self._parsed[ref].part.id: self._parsed[ref] for ref in self._tray_row if ref in self._parsed}
        for index, placed in enumerate(solution.place):
            if parsed := pieces.get(placed.piece):
                ref = (*PLACED, index)
                yield self._whole(ref, get(data, ref), placed, parsed, (placed.at, placed.angle), unit)

    def _whole(
        self, ref: Ref, table: Data, model: Table, parsed: ParsedPart, pose: tuple[Point, float], unit: float
    ) -> Item:
        """A part in a pose, as one item with its members."""
        return Item(ref, table, model, parsed, *pose, unit, members=self._members.get(parsed.part.id, ()))

    def _reused(self, item: Item) -> Item:
        """The previous item if nothing about it has changed, to keep its cached geometry."""
        old = self._items.get(item.ref)
        if old and old.table is item.table and old.parsed is item.parsed and _pose(old) == _pose(item):
            return old
        return item


def _pose(item: Item) -> tuple[object, ...]:
    return item.at, item.angle, item.unit, item.lead, item.members


def _type_faults(data: Data) -> list[Fault]:
    data, faults, *_ = with_formulas_resolved(as_typed(data))
    try:
        Level.unchecked(data)
    except ValidationError as invalid:
        return [*faults, *all_faults(copy.deepcopy(data), invalid)]
    return faults
