"""The commands New, Open, Save and Leave, with the prompts that protect unsaved work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from game.app.editor.dialogs import OpenDialog, SaveDialog
from game.app.editor.document.file_sync import LevelFile, path_for, unused_name
from game.app.editor.workspace import Workspace
from game.app.ui.question import Choice, Question
from game.app.ui.screen import Shell
from game.files.level.catalog import user_folder
from game.files.level.document import ChangedOutsideError, Document
from game.files.problems import LevelError

Then = Callable[[], object] | None
"""What to do after a successful save."""


def save(workspace: Workspace, then: Then = None) -> None:
    if workspace.file.path and workspace.file.can_save_in_place:
        _write(workspace, workspace.file.path, then)
    else:
        save_as(workspace, then)


def save_as(workspace: Workspace, then: Then = None) -> None:
    def save_named(typed: str) -> None:
        path, session = path_for(typed), workspace.session
        if "name" not in session.data and path.parent == user_folder() and not typed.lower().endswith(".toml"):
            session.commit(session.data | {"name": typed.strip()})
        _write(workspace, path, then)

    file = workspace.file
    is_nameless = file.path is None and "name" not in file.session.data
    workspace.shell.push(
        SaveDialog(workspace.shell, unused_name("My level" if is_nameless else file.title), save_named)
    )


def show_open_dialog(workspace: Workspace) -> None:
    workspace.shell.push(OpenDialog(workspace.shell, partial(open_level, workspace)))


def open_level(workspace: Workspace, path: Path | None) -> None:
    """Open a file, or with no path start a new level."""

    def load() -> None:
        with _toasting_errors(workspace.shell):
            file = LevelFile.open_or_recover(path) if path else LevelFile()
            workspace.file.close(discard=True)
            workspace.open(file)

    with _toasting_errors(workspace.shell):
        if path:
            Document.read(path)  # Fail before asking about unsaved work.
        _after_asking_to_save(workspace, load)


def leave(workspace: Workspace) -> None:
    def close() -> None:
        workspace.file.close(discard=True)
        workspace.shell.pop()

    _after_asking_to_save(workspace, close)


def _after_asking_to_save(workspace: Workspace, then: Callable[[], object]) -> None:
    if workspace.file.is_dirty:
        choices = Choice("Save", partial(save, workspace, then)), Choice("Discard", then)
        workspace.shell.push(
            Question(workspace.shell, "Save your work?", f"“{workspace.file.title}” has changes.", choices)
        )
    else:
        then()


def _write(workspace: Workspace, path: Path, then: Then, overwrite: bool = False) -> None:
    shell = workspace.shell
    try:
        workspace.file.save(path, overwrite)
    except ChangedOutsideError:
        _ask_to_overwrite(workspace, path, then)
    except (OSError, ValueError) as error:
        shell.toast(f"Not saved: {getattr(error, 'strerror', error)}. Try Save as, for another place.", warning=True)
    else:
        if check_failure := workspace.check_failure:
            shell.toast(f"Saved {path.name}, but {check_failure}", warning=True)
        else:
            is_own = path.is_relative_to(user_folder().resolve())
            shell.toast(f"Saved {path.name}" + ". It is in the game under Your levels." * is_own)
        if then:
            then()


def _ask_to_overwrite(workspace: Workspace, path: Path, then: Then) -> None:
    choices = [
        Choice("Save a copy", partial(save_as, workspace, then)),
        Choice("Overwrite", partial(_write, workspace, path, then, overwrite=True)),
    ]
    title, text = "That file exists", f"There is already a file {path.name} in {path.parent}."
    if path.resolve() == workspace.file.path:
        title = "The file has changed"
        text = f"Something else has written to {path.name}. If you load that, Undo brings your version back."
        choices.append(Choice("Load it", partial(_load_from_disk, workspace)))
    workspace.shell.push(Question(workspace.shell, title, text, choices))


def _load_from_disk(workspace: Workspace) -> None:
    with _toasting_errors(workspace.shell):
        workspace.file.load_from_disk()


@contextmanager
def _toasting_errors(shell: Shell) -> Iterator[None]:
    try:
        yield
    except LevelError as error:
        shell.toast(error.briefly, warning=True)
