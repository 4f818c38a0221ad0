"""One inspector row for each key of a table, with the input widgets for its type."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from imgui_bundle import imgui

from game.app.editor.document import formulas
from game.app.editor.document.data import Ref, get, pair, tidy
from game.app.editor.document.edits import boards, item_edits, links, members, solutions, wiring
from game.app.editor.document.schema import PLACEHOLDER, KeySchema, ValueType, spin_step
from game.app.editor.document.session import EditSession
from game.app.editor.inspector import link_rows
from game.app.editor.widgets import fields, form
from game.app.editor.widgets.fields import UNSET
from game.app.editor.widgets.number_box import number_box
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import Painter
from game.files.level.writer import value_text
from game.puzzle.dragging.snap_grid import ANGLE_STEP
from game.puzzle.model.kinds.wave_optics import Grating
from game.puzzle.model.shapes import SHAPE_KEYS, SphericalLens

_MULTILINE_KEYS = ("brief", "hint", "lesson", "path", "text")
_MOST_ITEMS_OPEN, _MOST_ITEMS = 6, 200
_LIST_STEPS = {"orders": 1, "wavelength": 50}
_PAIR_NAMES = {"aim": "a point", "at": "a point", "vertex": "a point", "radius": "left, right", "view": "two corners"}
_TYPE_NAMES = {"number": "a number", "list": "a list", "table": "yes", "text": "text"}


class Rows:
    """Edits the table at `owner`. Each keystroke is committed, so the light updates while typing."""

    def __init__(
        self, paint: Painter, warn: Callable[[str], None], session: EditSession, owner: Ref, boxes: dict[Ref, Box]
    ) -> None:
        """`boxes` is filled with where each value was drawn."""
        self._session, self._owner, self._boxes = session, owner, boxes
        self._paint, self._warn = paint, warn

    def draw(self, keys: Iterable[KeySchema], under: Ref = ()) -> None:
        for key in keys:
            with form.id_scope((*self._owner, key.name)):
                self._row(key, (*under, key.name))

    def draw_unknown_keys(self, known: Iterable[str], under: Ref = ()) -> None:
        """Keys that the model does not know can only be removed."""
        for name in sorted((self._value(under) or {}).keys() - set(known)):
            with form.id_scope(name):
                form.label(self._paint, name, "The game does not know this key.", theme.WARNING)
                if imgui.button("Remove"):
                    self._set((*under, name), None)

    def draw_aim(self, degrees: float, step: float = ANGLE_STEP) -> None:
        """The angle that the solution gives the owner, which is kept outside the owner's table."""
        with form.id_scope((*self._owner, "solution")):
            form.label(self._paint, "aim", "The angle to which the solution turns it.")
            ref = "solution", "aim", self._session.preview.items[self._owner].part.id
            stored, width = get(self._session.data, ref), fields.number_width(imgui.get_content_region_avail().x)
            trial = partial(formulas.tried, self._session.data, ref)
            typed = number_box(stored if formulas.shown_formula(stored) else degrees, width, trial, self._warn)
            self._record_box(("solution",))
            way = fields.spinner(self._paint)
        wanted = degrees + way * step if way else typed
        if wanted not in (None, ""):
            merge = self._owner, "solution"
            self._session.commit(solutions.with_aim(self._session.data_before(merge), self._owner, wanted), merge=merge)

    def _row(self, key: KeySchema, ref: Ref) -> None:
        value = self._value(ref)
        shown = key.default if value is None else value
        value_type = key.type_of(shown)
        form.label(self._paint, key.name.replace("_", " "), key.help, own_line=key.name in _MULTILINE_KEYS)
        if self._draw_particular(key, ref):
            self._record_box(ref)
            return
        only = key.types[0] if len(key.types) == 1 else None
        if only and only.type in ("number", "text") and (value_type or value is None):
            self._value_boxes(key, only, ref, value)
            return
        if value_type and value_type.type == "flag" and only:
            if fields.switch(self._paint, shown):
                self._set(ref, None if shown != key.default else not shown)
            self._record_box(ref)
            return
        is_fixed = value_type and ((only and (key.required or key.default is not None)) or _is_shape(ref))
        if not (is_fixed and value_type and value_type.type != "choice"):
            self._type_menu(key, ref, shown, value_type)
            if value_type and value_type.type in ("number", "tuple", "list"):
                form.label(self._paint, "")
        elif value_type.type == "table":
            imgui.new_line()
        if value_type and value_type.type not in ("flag", "choice"):
            self._value_boxes(key, value_type, ref, shown)

    def _draw_particular(self, key: KeySchema, ref: Ref) -> bool:
        """The widget of a key that its type alone would serve badly. Returns whether it is one."""
        session, part, link = self._session, self._owner[:2], (*self._owner[2:], *ref)
        width = imgui.get_content_region_avail().x
        if link in links.LINKS:
            link_rows.draw_link(self._paint, session, part, link)
        elif ref == ("move",) and self._value(ref) is None:
            switches = {link_rows.part_name(i): i.ref for i in session.items if i.part.kind == "switch"}
            if picked := fields.menu(
                self._paint, "Add a second pose", [f"while {name} is on" for name in switches], width
            ):
                switch = next(switch for name, switch in switches.items() if picked == f"while {name} is on")
                session.commit(wiring.connected(session.data, wiring.Wire(switch, part, links.MOVE)), [(*part, "move")])
        elif ref == ("piece",):
            pieces = [item.part.id for item in session.items if item.is_in_tray]
            if picked := fields.menu(self._paint, self._value(ref), pieces, width):
                self._set(ref, picked)
        elif ref == ("colors",):
            choices, table = key.types[0].items[0].choices, self._value(())
            wanted = links.names_in(table, ref) or links.names_in(table, ("color",))
            if picked := fields.menu(self._paint, ", ".join(wanted) or UNSET, choices, width, ticked=wanted):
                self._set_colors([color for color in choices if (color in wanted) != (color == picked)])
        else:
            return False
        return True

    def _set_colors(self, colors: list[str]) -> None:
        """A single colour is written as `color`, because `colors` needs two."""
        if colors:
            self._set(*((("colors",), colors) if len(colors) > 1 else (("color",), colors[0])))
        else:
            data = item_edits.with_value(self._session.data, self._owner, ("colors",), None)
            self._session.commit(item_edits.with_value(data, self._owner, ("color",), None))

    def _type_menu(self, key: KeySchema, ref: Ref, shown: Any, value_type: ValueType | None) -> None:
        """A drop-down list of a key's fixed choices and of its other types."""
        options: dict[str, Any] = {} if key.required or key.default is not None else {UNSET: None}
        for each in key.types:
            if each.type == "flag":
                options |= {"yes": True, "no": False}
            elif each.type == "choice":
                options |= {choice: choice for choice in each.choices}
            else:
                options[_type_name(key, each)] = self._initial_value(key, each, shown)
        if value_type is None:
            current = UNSET if shown is None else value_text(shown)[:40]
        else:
            current = (
                ("no", "yes")[shown] if value_type.type == "flag" else shown if value_type.type == "choice" else ""
            )
        current = current or (_type_name(key, value_type) if value_type else "")
        picked = fields.menu(self._paint, current, list(options), imgui.get_content_region_avail().x)
        self._record_box(ref)
        if picked:
            self._set(ref, None if options[picked] == key.default and not key.required else options[picked])

    def _initial_value(self, key: KeySchema, value_type: ValueType, shown: Any) -> Any:
        """A key's value when it is switched to a type, chosen to suit the part."""
        angle, points = self._value(("angle",)), self._value(("line",))
        if key.name == "turn" and isinstance(angle, int | float):
            return [tidy(angle - 45), tidy(angle + 45)]
        if key.name == "width" and value_type.type == "list" and isinstance(points, list):
            return [shown if isinstance(shown, int | float) else value_type.items[0].initial_value(key.name)] * len(
                points
            )
        if key.name == "shares":
            orders = self._value(("orders",))
            count = len(orders) if isinstance(orders, list) and orders else len(Grating.model_fields["orders"].default)
            return [100 // count / 100] * count
        if key.name == "holes":
            return boards.listed_holes(self._session.data, self._session.preview.level)
        if key.name == "rail":
            data = self._session.data
            center = solutions.field_center(data)
            (x, y), _ = members.field_pose(data, self._owner) or (center, 0)
            return [pair((max(x - center[0] / 4, 0), y)), pair((min(x + center[0] / 4, 2 * center[0]), y))]
        if key.name == "vertex":
            with suppress(ValueError):  # The lens has a mistake, and so no vertex yet.
                return pair(SphericalLens.model_validate(self._value(("lens",))).vertices[0])
        return value_type.initial_value(key.name)

    def _value_boxes(self, key: KeySchema, value_type: ValueType, ref: Ref, value: Any) -> None:
        width = imgui.get_content_region_avail().x
        if value_type.type == "text":
            shown = "" if key.required and value == PLACEHOLDER else value or ""
            text = fields.text_box(shown, width, lines=3 if key.name in _MULTILINE_KEYS else 1)
            self._record_box(ref)
            if text is not None:
                self._set(ref, text if key.required else text or None, merge=ref)
        elif value_type.type == "number":
            self._number(key, value_type, ref, value, width)
        elif value_type.type == "table":
            imgui.indent(10)
            hidden = "center" if "vertex" in value and "center" not in value else None
            self.draw((inner for inner in value_type.keys if inner.name != hidden), ref)
            self.draw_unknown_keys((inner.name for inner in value_type.keys), ref)
            imgui.unindent(10)
        elif value_type.type == "tuple" and value_type.items[0].type == "number":
            for index, item in enumerate(value_type.items):
                if index:
                    imgui.same_line(0, 2)
                with form.id_scope(index):
                    self._number(key, item, (*ref, index), value[index], width / len(value_type.items) - 1)
        else:
            self._list(key, value_type, ref, value)

    def _list(self, key: KeySchema, value_type: ValueType, ref: Ref, values: list[Any]) -> None:
        if len(values) > _MOST_ITEMS_OPEN:
            if not imgui.tree_node_ex(
                f"{len(values):,} values###list", imgui.TreeNodeFlags_.no_tree_push_on_open.value
            ):
                return
            form.label(self._paint, "")
        for index, value in enumerate(values[:_MOST_ITEMS]):
            if index:
                form.label(self._paint, "")
            with form.id_scope(index):
                self._value_boxes(key, value_type.items[0], (*ref, index), value)
        if value_type.type == "list" and key.name not in ("line", "polygon", "width", "rail", "holes"):
            form.label(self._paint, "")
            if imgui.button("One more"):
                self._set(ref, [*values, _next_item(key.name, values)])
            if len(values) > 1:
                imgui.same_line(0, 4)
                if imgui.button("Fewer"):
                    self._set(ref, values[:-1])
        elif not values:
            imgui.new_line()

    def _number(self, key: KeySchema, value_type: ValueType, ref: Ref, value: Any, width: float) -> None:
        fallback = value_type.initial_value(key.name) if key.default is None else key.default
        hint = UNSET if key.default is None or ref[-1] != key.name else fields.shown_number(key.default)
        # A formula gets no spinner, whose click would replace it.
        is_formula = formulas.shown_formula(value) is not None
        trial = partial(formulas.tried, self._session.data, (*self._owner, *ref))
        typed = number_box(value, width if is_formula else fields.number_width(width), trial, self._warn, hint)
        self._record_box(ref)
        if typed not in (None, ""):
            self._set(ref, typed, merge=ref, default=key.default)
        elif typed == "" and ref[-1] == key.name and not key.required:
            self._set(ref, None, merge=ref)
        if not is_formula and (way := fields.spinner(self._paint)):
            start = fallback if value is None else value
            wanted = (
                start if value is None and key.default is None else start + way * spin_step(key.name, value_type, start)
            )
            if value_type.low <= tidy(wanted) <= value_type.high:
                self._set(ref, tidy(wanted), merge=ref, default=key.default)

    def _value(self, ref: Ref) -> Any:
        return get(self._session.preview.data, (*self._owner, *ref))

    def _set(self, ref: Ref, value: Any, merge: Hashable = None, default: Any = None) -> None:
        merge = merge and (self._owner, merge)
        data = self._session.data_before(merge)
        if isinstance(default, list) and get(data, (*self._owner, *ref[:-1])) is None:
            data = item_edits.with_value(data, self._owner, ref[:-1], list(default))
        data = item_edits.with_value(data, self._owner, ref, value)
        self._session.commit(members.without_idle_leads(data) if ref == ("move",) else data, merge=merge)

    def _record_box(self, ref: Ref) -> None:
        self._boxes[ref] = Box(*imgui.get_item_rect_min(), *imgui.get_item_rect_size())


def _next_item(name: str, values: list[Any]) -> float:
    """Orders and wavelengths may not repeat, so the next lies a step past the others."""
    numbers = [value for value in values if isinstance(value, int | float)]
    return max(numbers) + _LIST_STEPS[name] if numbers and name in _LIST_STEPS else 0


def _is_shape(ref: Ref) -> bool:
    """A shape key has no type menu: the user draws a new shape instead."""
    return len(ref) == 1 and ref[0] in SHAPE_KEYS


def _type_name(key: KeySchema, value_type: ValueType) -> str:
    if value_type.type == "tuple":
        return _PAIR_NAMES.get(key.name, "from, to")
    return _TYPE_NAMES[value_type.type]
