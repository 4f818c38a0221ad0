"""New, open, save and leave, with the questions that keep them from losing work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.editor.dialogs import Choice, OpenDialog, Question, SaveDialog
from game.app.editor.document.file_sync import LevelFile, path_for, unused_name
from game.files.level.catalog import user_folder
from game.files.level.document import ChangedOutsideError, Document
from game.files.problems import LevelError

if TYPE_CHECKING:
    from game.app.editor.screen import EditorScreen

Then = Callable[[], object] | None


def save(editor: "EditorScreen", then: Then = None) -> None:
    if editor.desk.path and editor.desk.can_save_in_place:
        _write(editor, editor.desk.path, then)
    else:
        save_as(editor, then)


def save_as(editor: "EditorScreen", then: Then = None) -> None:
    def named(typed: str) -> None:
        path, session = path_for(typed), editor.session
        if "name" not in session.data and path.parent == user_folder() and not typed.lower().endswith(".toml"):
            session.commit(session.data | {"name": typed.strip()})
        _write(editor, path, then)

    desk = editor.desk
    is_nameless = desk.path is None and "name" not in desk.session.data
    editor.shell.push(SaveDialog(editor.shell, unused_name("My level" if is_nameless else desk.title), named))


def choose(editor: "EditorScreen") -> None:
    editor.shell.push(OpenDialog(editor.shell, partial(open_level, editor)))


def open_level(editor: "EditorScreen", path: Path | None) -> None:
    """With no path, a new level."""

    def load() -> None:
        try:
            desk = LevelFile.open_or_recover(path) if path else LevelFile()
        except LevelError as error:
            editor.shell.toast(error.briefly, warning=True)
        else:
            editor.desk.close(discard=True)
            editor.sit_at(desk)

    try:
        if path:
            Document.read(path)  # A file that will not open is no reason to ask about unsaved work.
    except LevelError as error:
        editor.shell.toast(error.briefly, warning=True)
    else:
        _after_asking_to_save(editor, load)


def leave(editor: "EditorScreen") -> None:
    def close() -> None:
        editor.desk.close(discard=True)
        editor.shell.pop()

    _after_asking_to_save(editor, close)


def _after_asking_to_save(editor: "EditorScreen", then: Callable[[], object]) -> None:
    if editor.desk.is_dirty:
        choices = Choice("Save", partial(save, editor, then)), Choice("Discard", then)
        editor.shell.push(Question(editor.shell, "Save your work?", f"“{editor.desk.title}” has changes.", choices))
    else:
        then()


def _write(editor: "EditorScreen", path: Path, then: Then, overwrite: bool = False) -> None:
    shell = editor.shell
    try:
        editor.desk.save(path, overwrite)
    except ChangedOutsideError:
        _ask_to_overwrite(editor, path, then)
    except (OSError, ValueError) as error:
        shell.toast(f"Not saved: {getattr(error, 'strerror', error)}. Try Save as, for another place.", warning=True)
    else:
        if check_failure := editor.check_failure:
            shell.toast(f"Saved {path.name}, but {check_failure}", warning=True)
        else:
            is_own = path.is_relative_to(user_folder().resolve())
            shell.toast(f"Saved {path.name}" + ". It is in the game under Your levels." * is_own)
        if then:
            then()


def _ask_to_overwrite(editor: "EditorScreen", path: Path, then: Then) -> None:
    choices = [
        Choice("Save a copy", partial(save_as, editor, then)),
        Choice("Overwrite", partial(_write, editor, path, then, overwrite=True)),
    ]
    title, text = "That file exists", f"There is already a file {path.name} in {path.parent}."
    if path.resolve() == editor.desk.path:
        title = "The file has changed"
        text = f"Something else has written to {path.name}. If you load that, Undo brings your version back."
        choices.append(Choice("Load it", partial(_load_from_disk, editor)))
    editor.shell.push(Question(editor.shell, title, text, choices))


def _load_from_disk(editor: "EditorScreen") -> None:
    try:
        editor.desk.load_from_disk()
    except LevelError as error:
        editor.shell.toast(error.briefly, warning=True)
