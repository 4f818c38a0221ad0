"""The rows of `[let]`: each name, its value, and the range that makes it a slider."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from imgui_bundle import imgui

from game.app.editor.document import formulas
from game.app.editor.document.data import Ref, get, put, tidy
from game.app.editor.document.edits import names
from game.app.editor.document.session import EditSession
from game.app.editor.widgets import fields, form, glyphs
from game.app.editor.widgets.number_box import number_box
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import Painter
from game.formulas.tree import Formula
from game.puzzle.model.formulas.names import Names, Slider, name_fault

_MOST_ROWS = 100
_NAME_WIDTH, _BUTTON = 86, 24


class NameRows:
    def __init__(
        self, paint: Painter, warn: Callable[[str], None], session: EditSession, boxes: dict[Ref, Box]
    ) -> None:
        self._paint, self._warn, self._session, self._boxes = paint, warn, session, boxes

    def draw(self) -> None:
        table = self._session.data.get("let", {})
        if not isinstance(table, dict):
            return
        if table:
            form.heading(self._paint, "Names for formulas")
        worked_out = Names(table, {})
        for index, name in enumerate(islice(table, _MOST_ROWS)):
            with form.id_scope(("let", index)):
                self._row(index, name, worked_out)
        if len(table) > _MOST_ROWS:
            form.paragraph(f"and {len(table) - _MOST_ROWS:,} more", theme.FAINT)
        if imgui.button("Add a name" if table else "Add a name for formulas", (-1, 0)):
            self._session.commit(names.with_new_name(self._session.data))
        self._record(("let",))

    def _row(self, index: int, name: str, worked_out: Names) -> None:
        session, ref = self._session, ("let", name)
        is_slider, value = isinstance(get(session.data, ref), dict), worked_out.values.get(name)
        with form.id_scope("name"):
            text = fields.text_box(name, _NAME_WIDTH)
        self._record((*ref, "name"))
        if text is not None and self._rename(index, text.strip()):
            name = text.strip()
            ref = "let", name
        imgui.same_line(0, 8)
        self._number((*ref, "value") if is_slider else ref, imgui.get_content_region_avail().x - 2 * _BUTTON - 4)
        imgui.same_line(0, 4)
        tip = "Make it a plain value" if is_slider else "Give it a range, and a slider in the game"
        is_toggled = fields.icon_button(self._paint, "slider", glyphs.SLIDER, _BUTTON, is_slider)
        form.tooltip(tip)
        self._record((*ref, "slider"))
        imgui.same_line(0, 0)
        is_removed = fields.icon_button(self._paint, "remove", glyphs.BIN, _BUTTON)
        form.tooltip("Remove the name")
        self._record((*ref, "remove"))
        if is_slider:
            self._slider_rows(ref, worked_out.definitions.get(name))
        if is_toggled and not isinstance(value, Formula):
            session.commit(names.with_slider_toggled(session.data, name, 1 if value is None else value))
        elif is_removed:
            session.commit(names.without_name(session.data, name))

    def _slider_rows(self, ref: Ref, slider: object) -> None:
        if isinstance(slider, Slider):
            form.label(self._paint, "")
            share = fields.track(self._paint, slider.share)
            self._record((*ref, "track"))
            if share is not None:
                self._set((*ref, "value"), tidy(slider.at(share)))
        form.label(self._paint, "   range", "Its least and its greatest value.", theme.FAINT)
        width = imgui.get_content_region_avail().x
        self._number((*ref, "range", 0), width / 2 - 1)
        imgui.same_line(0, 2)
        self._number((*ref, "range", 1), width / 2 - 1)
        form.label(self._paint, "   step", "It stops only this far apart.", theme.FAINT)
        self._number((*ref, "step"), width)
        form.label(self._paint, "   label", "Shown in place of the name.", theme.FAINT)
        if (
            text := fields.text_box(str(get(self._session.data, (*ref, "label")) or ""), width, fields.UNSET)
        ) is not None:
            self._set((*ref, "label"), text or None)
        imgui.dummy((0, 6))

    def _number(self, ref: Ref, width: float) -> None:
        data = self._session.data
        value = get(data, ref)
        with form.id_scope(ref[2:]):
            shown = value if type(value) in (int, float, str) else None
            typed = number_box(shown, width, lambda text: formulas.tried(data, ref, text), self._warn, fields.UNSET)
        self._record(ref)
        if typed is not None and (typed != "" or ref[2:] == ("step",)):
            self._set(ref, None if typed == "" else typed)

    def _rename(self, index: int, new: str) -> bool:
        merge = "let", index
        before = self._session.typed_before(merge)
        old = list(before["let"])[index]
        if name_fault(new) or (new != old and new in before["let"]):
            return False
        self._session.commit_typed(names.renamed(before, old, new), merge=merge)
        return True

    def _set(self, ref: Ref, value: Any) -> None:
        self._session.commit(put(self._session.data_before(ref), ref, value), merge=ref)

    def _record(self, ref: Ref) -> None:
        self._boxes[ref] = Box(*imgui.get_item_rect_min(), *imgui.get_item_rect_size())
