"""A box that takes a number or a formula, and says what the formula comes to or what is wrong with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from imgui_bundle import imgui

from game.app.editor.document.formulas import computed, shown_formula
from game.app.editor.widgets import fields, form
from game.app.ui import theme

Trial = Callable[[str], tuple[Any, str]]
"""Gives a formula's value, or else None and what is wrong with it."""


@dataclass
class _Typing:
    """The box that has the keyboard. imgui keeps its text to itself."""

    box: int = 0
    before: Any = None
    """Its value before the typing began, which stands for as long as the text is wrong."""
    refusal: str = ""


_typing = _Typing()


def number_box(value: Any, width: float, trial: Trial, warn: Callable[[str], None], hint: str = "") -> Any:
    """Returns a number or a formula's value as soon as one is typed, an empty string for an emptied box, or None."""
    formula = shown_formula(value)
    shown = formula if formula is not None else "" if value is None else fields.shown_number(value)
    is_faulty = type(value) is str and trial(value)[0] is None
    ink = theme.TEXT if formula is None else theme.WARNING if is_faulty else theme.GOLD
    imgui.push_style_color(imgui.Col_.text.value, ink.shares)
    text = fields.text_box(shown, width, hint)
    imgui.pop_style_color()
    box = imgui.get_item_id()
    if imgui.is_item_activated():
        before = computed(value, value) if type(value) in (int, float) else "" if value is None else value
        _typing.box, _typing.before, _typing.refusal = box, before, ""
    result, refusal = (None, "") if text is None else _read(text.strip(), trial)
    if _typing.box == box:
        result = _typing.before if refusal else result
        refusal = _typing.refusal = _typing.refusal if text is None else refusal
        if not imgui.is_item_active():
            _typing.box = 0
            if refusal:
                warn(f"Not kept. {refusal}")
    if refusal:
        form.note(refusal, theme.WARNING)
    elif formula is not None and (imgui.is_item_active() or imgui.is_item_hovered()):
        _explain(formula, trial, width)
    return result


def _explain(formula: str, trial: Trial, width: float) -> None:
    value, refusal = trial(formula)
    if refusal:
        form.note(refusal, theme.WARNING)
    elif isinstance(value, int | float):
        form.note(f"{formula}  =  {value:.10g}", theme.TEXT)
    elif imgui.calc_text_size(formula).x > width - 16:
        form.note(formula, theme.TEXT)


def _read(text: str, trial: Trial) -> tuple[Any, str]:
    if (number := fields.typed_number(text)) is not None:
        return computed(number, number), ""  # It replaces even a formula of the same value.
    return trial(text) if text else ("", "")
