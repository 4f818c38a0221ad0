"""A box that takes a number or a formula, and says what the formula comes to or what is wrong with it."""

from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui

from game.app.editor.document.formulas import computed, shown_formula
from game.app.editor.widgets import fields, form
from game.app.ui import theme

Trial = Callable[[str], tuple[Any, str]]
"""Gives a formula's value, or else None and what is wrong with it."""

_refusals: dict[int, str] = {}
"""What is wrong with the text that is being typed, by its box's id. imgui keeps that text to itself."""


def number_box(value: Any, width: float, trial: Trial, warn: Callable[[str], None], hint: str = "") -> Any:
    """Returns a number or a formula's value as soon as one is typed, an empty string for an emptied box, or None."""
    formula = shown_formula(value)
    shown = formula if formula is not None else "" if value is None else fields.shown_number(value)
    is_faulty = type(value) is str and trial(value)[0] is None
    ink = theme.TEXT if formula is None else theme.WARNING if is_faulty else theme.GOLD
    imgui.push_style_color(imgui.Col_.text.value, ink.shares)
    text = fields.text_box(shown, width, hint)
    imgui.pop_style_color()
    box, result = imgui.get_item_id(), None
    if text is not None:
        result, _refusals[box] = _read(text.strip(), trial)
    if not imgui.is_item_active() and (refusal := _refusals.pop(box, "")):
        warn(f"Not kept: {refusal}")
    if refusal := _refusals.get(box):
        form.note(refusal, theme.WARNING)
    elif formula is not None and (imgui.is_item_active() or imgui.is_item_hovered()):
        worked_out, refusal = trial(formula)
        equals = f"  =  {worked_out:.10g}" if isinstance(worked_out, int | float) else ""
        form.note(refusal or formula + equals, theme.WARNING if refusal else theme.TEXT)
    return result


def _read(text: str, trial: Trial) -> tuple[Any, str]:
    if (number := fields.typed_number(text)) is not None:
        return computed(number, number), ""  # It replaces even a formula of the same value.
    return trial(text) if text else ("", "")
