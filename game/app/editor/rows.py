"""One row for each key of a table, with the boxes that its type calls for."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from imgui_bundle import imgui

from game.app.editor import edits, fields, sheet, solutions
from game.app.editor.data import Ref, get, pair, tidy
from game.app.editor.forms import Form, Key, spin_step
from game.app.editor.session import Session
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.screen import Shell
from game.files.level.writer import value_text
from game.puzzle.dragging.snap_grid import ANGLE_STEP
from game.puzzle.model.shapes import SHAPE_KEYS, SphericalLens

_UNSET = "–"
_PROSE = ("brief", "hint", "lesson", "path")
_MOST_ITEMS_OPEN, _MOST_ITEMS = 6, 200
_PAIR_NAMES = {"aim": "a point", "vertex": "a point", "radius": "left, right"}
_FORM_NAMES = {"number": "a number", "list": "a list", "table": "yes", "text": "text"}


class Rows:
    """Edits the table at `owner`. A value takes effect with each key that is typed, so the light follows."""

    def __init__(self, shell: Shell, session: Session, owner: Ref, boxes: dict[Ref, Box]) -> None:
        """Where each value's box was drawn is noted in `boxes`."""
        self._shell, self._session, self._owner, self._boxes = shell, session, owner, boxes
        self._paint = sheet.SheetPainter(shell.paint)

    def draw(self, keys: Iterable[Key], under: Ref = ()) -> None:
        for key in keys:
            with sheet.named((*self._owner, key.name)):
                self._row(key, (*under, key.name))

    def draw_strays(self, known: Iterable[str], under: Ref = ()) -> None:
        """Keys that the model does not know can only be removed."""
        for name in sorted((self._value(under) or {}).keys() - set(known)):
            with sheet.named(name):
                sheet.label(self._paint, name, "The game does not know this key.", theme.WARNING)
                if imgui.button("Remove"):
                    self._set((*under, name), None)

    def draw_aim(self, degrees: float) -> None:
        """The angle that the solution gives the owner, which is kept outside the owner's table."""
        with sheet.named((*self._owner, "solution")):
            sheet.label(self._paint, "aim", "The angle to which the solution turns it.")
            text = fields.text_box(
                fields.shown_number(degrees), fields.number_width(imgui.get_content_region_avail().x)
            )
            self._note(("solution",))
            way = fields.spinner(self._paint)
        wanted = degrees + way * ANGLE_STEP if way else fields.typed_number(text or "")
        if wanted is not None:
            merge = self._owner, "solution"
            self._session.commit(solutions.with_aim(self._session.data_before(merge), self._owner, wanted), merge=merge)

    def _row(self, key: Key, ref: Ref) -> None:
        value = self._value(ref)
        shown = key.default if value is None else value
        form = key.form_of(shown)
        sheet.label(self._paint, key.name.replace("_", " "), key.help, own_line=key.name in _PROSE)
        only = key.forms[0] if len(key.forms) == 1 else None
        if only and only.type in ("number", "text") and (form or value is None):
            self._value_boxes(key, only, ref, value)
            return
        if form and form.type == "flag" and only:
            if fields.switch(self._paint, shown):
                self._set(ref, None if shown != key.default else not shown)
            self._note(ref)
            return
        is_settled = form and ((only and (key.required or key.default is not None)) or _is_shape(ref))
        if not (is_settled and form and form.type != "choice"):
            self._form_menu(key, ref, shown, form)
            if form and form.type in ("number", "tuple", "list"):
                sheet.label(self._paint, "")
        elif form.type == "table":
            imgui.new_line()
        if form and form.type not in ("flag", "choice"):
            self._value_boxes(key, form, ref, shown)

    def _form_menu(self, key: Key, ref: Ref, shown: Any, form: Form | None) -> None:
        """Chooses among a key's words, and among its forms."""
        options: dict[str, Any] = {} if key.required or key.default is not None else {_UNSET: None}
        for each in key.forms:
            if each.type == "flag":
                options |= {"yes": True, "no": False}
            elif each.type == "choice":
                options |= {choice: choice for choice in each.choices}
            else:
                options[_form_name(key, each)] = self._starter(key, each, shown)
        if form is None:
            current = _UNSET if shown is None else value_text(shown)[:40]
        else:
            current = ("no", "yes")[shown] if form.type == "flag" else shown if form.type == "choice" else ""
        current = current or (_form_name(key, form) if form else "")
        picked = fields.menu(self._paint, current, list(options), imgui.get_content_region_avail().x)
        self._note(ref)
        if picked:
            self._set(ref, None if options[picked] == key.default and not key.required else options[picked])

    def _starter(self, key: Key, form: Form, shown: Any) -> Any:
        """The value that a key takes when it is switched to a form, which is in keeping with the part."""
        angle, points = self._value(("angle",)), self._value(("line",))
        if key.name == "turn" and isinstance(angle, int | float):
            return [tidy(angle - 45), tidy(angle + 45)]
        if key.name == "width" and form.type == "list" and isinstance(points, list):
            return [shown if isinstance(shown, int | float) else form.items[0].starter(key.name)] * len(points)
        if key.name == "vertex":
            with suppress(ValueError):  # The lens has a mistake, and so no vertex yet.
                return pair(SphericalLens.model_validate(self._value(("lens",))).vertices[0])
        return form.starter(key.name)

    def _value_boxes(self, key: Key, form: Form, ref: Ref, value: Any) -> None:
        width = imgui.get_content_region_avail().x
        if form.type == "text":
            text = fields.text_box(value or "", width, lines=3 if key.name in _PROSE else 1)
            self._note(ref)
            if text is not None:
                self._set(ref, text or None, merge=ref)
        elif form.type == "number":
            self._number(key, form, ref, value, width)
        elif form.type == "table":
            imgui.indent(10)
            idle = "center" if "vertex" in value and "center" not in value else None
            self.draw((inner for inner in form.keys if inner.name != idle), ref)
            self.draw_strays((inner.name for inner in form.keys), ref)
            imgui.unindent(10)
        elif form.type == "tuple" and form.items[0].type == "number":
            for index, item in enumerate(form.items):
                if index:
                    imgui.same_line(0, 2)
                with sheet.named(index):
                    self._number(key, item, (*ref, index), value[index], width / len(form.items) - 1)
        else:
            self._list(key, form, ref, value)

    def _list(self, key: Key, form: Form, ref: Ref, values: list[Any]) -> None:
        if len(values) > _MOST_ITEMS_OPEN:
            if not imgui.tree_node_ex(
                f"{len(values):,} values###list", imgui.TreeNodeFlags_.no_tree_push_on_open.value
            ):
                return
            sheet.label(self._paint, "")
        for index, value in enumerate(values[:_MOST_ITEMS]):
            if index:
                sheet.label(self._paint, "")
            with sheet.named(index):
                self._value_boxes(key, form.items[0], (*ref, index), value)
        if form.type == "list" and key.name not in ("line", "polygon", "width"):
            sheet.label(self._paint, "")
            if imgui.button("One more"):
                self._set((*ref, len(values)), 0)
        elif not values:
            imgui.new_line()

    def _number(self, key: Key, form: Form, ref: Ref, value: Any, width: float) -> None:
        fallback = form.starter(key.name) if key.default is None else key.default
        hint = _UNSET if key.default is None or ref[-1] != key.name else fields.shown_number(key.default)
        text = fields.text_box("" if value is None else fields.shown_number(value), fields.number_width(width), hint)
        self._note(ref)
        if text is not None and (number := fields.typed_number(text)) is not None:
            self._set(ref, number, merge=ref, default=key.default)
        elif text == "" and ref[-1] == key.name and not key.required:
            self._set(ref, None, merge=ref)
        elif text and text.strip(" +-−.,eE0123456789"):
            self._shell.toast(f"{key.name} must be a number", warning=True)
        if way := fields.spinner(self._paint):
            start = fallback if value is None else value
            wanted = start if value is None and key.default is None else start + way * spin_step(key.name, form, start)
            if form.low <= tidy(wanted) <= form.high:
                self._set(ref, tidy(wanted), merge=ref, default=key.default)

    def _value(self, ref: Ref) -> Any:
        return get(self._session.preview.data, (*self._owner, *ref))

    def _set(self, ref: Ref, value: Any, merge: Hashable = None, default: Any = None) -> None:
        merge = merge and (self._owner, merge)
        data = self._session.data_before(merge)
        if isinstance(default, list) and get(data, (*self._owner, *ref[:-1])) is None:
            data = edits.with_value(data, self._owner, ref[:-1], list(default))
        self._session.commit(edits.with_value(data, self._owner, ref, value), merge=merge)

    def _note(self, ref: Ref) -> None:
        self._boxes[ref] = Box(*imgui.get_item_rect_min(), *imgui.get_item_rect_size())


def _is_shape(ref: Ref) -> bool:
    """A shape is redrawn, not switched off or to another form."""
    return len(ref) == 1 and ref[0] in SHAPE_KEYS


def _form_name(key: Key, form: Form) -> str:
    if form.type == "tuple":
        return _PAIR_NAMES.get(key.name, "from, to")
    return _FORM_NAMES[form.type]
