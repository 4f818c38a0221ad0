"""The editor's dialogs: a question with buttons, Save as, and Open."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import imgui

from game.app.editor.document.file_sync import path_for
from game.app.editor.widgets import form
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.screen import Dialog, Shell
from game.files.level.catalog import campaign, examples, user_levels

_WIDTH = 480
_BOX_HEIGHT = 52


class Choice(NamedTuple):
    label: str
    action: Callable[[], object]


class _EditorDialog(Dialog):
    def _choose(self, action: Callable[[], object]) -> None:
        self.shell.pop()
        action()

    def _buttons(self, box: Box, choices: Sequence[Choice]) -> None:
        """A row of buttons along the bottom. The first is the default, which Enter presses."""
        row = box._replace(top=box.bottom - theme.BUTTON, height=theme.BUTTON)
        for index, (choice, cell) in enumerate(zip(choices, row.columns(len(choices), theme.GAP), strict=True)):
            press = partial(self._choose, choice.action)
            self.shell.ui.button(choice.label.lower(), cell, choice.label, press, look="plain" if index else "primary")

    def _text_box(self, box: Box, text: str, hint: str, focus: bool) -> tuple[bool, str]:
        """A one-line text box. Returns whether Enter was pressed, and the text."""
        with form.window("dialog line", Box(box.left - 14, box.top - 6, box.width + 28, _BOX_HEIGHT)):
            imgui.push_font(None, theme.BODY.size)
            imgui.push_style_var(imgui.StyleVar_.frame_padding.value, (12, 10))
            imgui.set_next_item_width(box.width)
            if focus:
                imgui.set_keyboard_focus_here()
            text = imgui.input_text_with_hint("##line", hint, text, imgui.InputTextFlags_.auto_select_all.value)[1]
            lost_focus = imgui.is_item_deactivated()
            imgui.pop_style_var()
            imgui.pop_font()
        if lost_focus and imgui.is_key_pressed(imgui.Key.escape):
            self.shell.pop()
        return lost_focus and any(map(imgui.is_key_pressed, (imgui.Key.enter, imgui.Key.keypad_enter))), text


class Question(_EditorDialog):
    def __init__(self, shell: Shell, title: str, text: str, choices: Sequence[Choice]) -> None:
        super().__init__(shell)
        self._title, self._text, self._choices = title, text, choices

    def draw(self) -> None:
        paint = self.shell.paint
        with self.card(self._title, _WIDTH, paint.measure(self._text, wrap=_WIDTH)[1] + theme.BUTTON + 24) as box:
            paint.text(box.corners[0], self._text, color=theme.MUTED, wrap=_WIDTH)
            self._buttons(box, self._choices)


class SaveDialog(_EditorDialog):
    def __init__(self, shell: Shell, name: str, save: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._name, self._save, self._needs_focus = name, save, True

    def draw(self) -> None:
        with self.card("Save the level", _WIDTH, 164) as box:
            is_entered, self._name = self._text_box(box, self._name, "A name, or the path of a file", self._needs_focus)
            self._needs_focus = False
            where = str(path_for(self._name))[-160:]
            self.shell.paint.text((box.left, box.top + 52), where, theme.SMALL, theme.MUTED, wrap=box.width)
            self._buttons(box, [Choice("Save", lambda: self._save(self._name))])
        if is_entered:
            self._choose(partial(self._save, self._name))


class OpenDialog(_EditorDialog):
    def __init__(self, shell: Shell, open_level: Callable[[Path], object]) -> None:
        super().__init__(shell)
        self._open, self._typed, self._needs_focus = open_level, "", True
        self._paint = form.FormPainter(shell.paint.fonts)
        self._entries = *user_levels(), *campaign(), *examples()

    def draw(self) -> None:
        paint, picked = self._paint, None
        with self.card("Open a level", _WIDTH, min(460, self.shell.size[1] - 150)) as box:
            is_entered, self._typed = self._text_box(
                box, self._typed, "Search, or type the path of a file", self._needs_focus
            )
            self._needs_focus, wanted = False, self._typed.strip().lower()
            found = [entry for entry in self._entries if wanted in f"{entry.name} {entry.id} {entry.chapter}".lower()]
            with form.window("levels", Box(box.left - 14, box.top + 48, box.width + 28, box.height - 48)):
                for chapter, entries in groupby(found, lambda entry: entry.chapter):
                    form.heading(paint, chapter)
                    for entry in entries:
                        with form.id_scope(entry.path):
                            picked = entry.path if form.list_item(paint, entry.name, entry.path.name[-32:]) else picked
                if not found:
                    form.paragraph("No level has this name. Enter opens it as a path.", theme.MUTED)
        if is_entered and wanted:
            picked = found[0].path if found else path_for(self._typed)
        if picked:
            self._choose(partial(self._open, picked))
