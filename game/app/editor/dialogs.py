"""The editor's dialogs: a line to type, Save as, and Open."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from imgui_bundle import imgui

from game.app.editor.document.file_sync import path_for
from game.app.editor.widgets import form
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.question import WIDTH, Choice, ChoiceDialog
from game.app.ui.screen import Shell
from game.files.level.catalog import campaign, examples, pack_levels, user_levels

_BOX_HEIGHT = 52


class _TextDialog(ChoiceDialog):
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


class LineDialog(_TextDialog):
    """Asks for one line of text. `note` gives the words below the box for what has been typed."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        hint: str,
        note: Callable[[str], str],
        button: str,
        then: Callable[[str], object],
    ) -> None:
        super().__init__(shell)
        self._title, self._hint, self._note, self._button, self._then = title, hint, note, button, then
        self._text, self._needs_focus = text, True

    def draw(self) -> None:
        with self.card(self._title, WIDTH, 164) as box:
            is_entered, self._text = self._text_box(box, self._text, self._hint, self._needs_focus)
            self._needs_focus = False
            note = self._note(self._text)[-160:]
            self.shell.paint.text((box.left, box.top + 52), note, theme.SMALL, theme.MUTED, wrap=box.width)
            self._buttons(box, [Choice(self._button, lambda: self._then(self._text))])
        if is_entered:
            self._choose(partial(self._then, self._text))


class SaveDialog(LineDialog):
    def __init__(self, shell: Shell, name: str, save: Callable[[str], object]) -> None:
        hint = "A name, or the path of a file"
        super().__init__(shell, "Save the level", name, hint, lambda typed: str(path_for(typed)), "Save", save)


class OpenDialog(_TextDialog):
    def __init__(self, shell: Shell, open_level: Callable[[Path], object]) -> None:
        super().__init__(shell)
        self._open, self._typed, self._needs_focus = open_level, "", True
        self._paint = form.FormPainter(shell.paint.fonts)
        self._entries = *user_levels(), *pack_levels(), *campaign(), *examples()

    def draw(self) -> None:
        paint, picked = self._paint, None
        with self.card("Open a level", WIDTH, min(460, self.shell.size[1] - 150)) as box:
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
