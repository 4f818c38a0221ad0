"""What the pack dialogs do. Each change is written to the manifest at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from game.app.editor import file_commands
from game.app.editor.dialogs import LineDialog
from game.app.editor.document.file_sync import LevelFile, typed_path
from game.app.editor.document.session import NEW_LEVEL
from game.app.editor.workspace import Workspace
from game.app.ui.screen import Shell
from game.files.disk import read_text, write_atomically
from game.files.level.catalog import Origin, packs, user_folder
from game.files.level.checking import require_winning_solution
from game.files.level.document import ChangedOutsideError
from game.files.level.pack import Pack, manifest_above, pack_in
from game.files.level.reader import parse_level
from game.files.level.writer import data_text
from game.files.packs import authoring
from game.files.problems import LevelError


@contextmanager
def toasting_errors(shell: Shell) -> Iterator[None]:
    try:
        yield
    except LevelError as error:
        shell.toast(error.briefly, warning=True)
    except (OSError, ValueError, ChangedOutsideError) as error:
        shell.toast(f"It cannot be written: {getattr(error, 'strerror', error)}", warning=True)


def folder_of_pack(file: LevelFile) -> Path | None:
    """The pack that the open file lies in, if that may be changed."""
    if not (file.path and file.can_save_in_place):
        return None
    if manifest := manifest_above(file.path):
        return manifest.parent
    return next((p.folder for p in packs() if p.origin is Origin.LINKED and file.path.is_relative_to(p.folder)), None)


def add_open_level(workspace: Workspace, folder: Path) -> None:
    """Saves the level as a new file of the pack, and goes on editing that. Any earlier file stays as it is."""
    pack, file = pack_in(folder), workspace.file
    path = authoring.unused_path(folder, file.title, ".toml")
    if "name" not in file.session.data:
        file.session.commit(file.session.data | {"name": file.title})
    file.save(path)
    authoring.set_levels(pack, [*pack.levels, path])
    workspace.shell.toast(f"Saved {path.name} as level {len(pack.levels) + 1} of “{pack.name[:80]}”")


def new_pack(name: str) -> Path:
    """Among the user's levels."""
    name = name.strip() or "My pack"
    return authoring.create(authoring.unused_path(user_folder(), name), name).parent


def ask_for_new_level(workspace: Workspace, pack: Pack) -> None:
    def path_for(name: str) -> Path:
        return authoring.unused_path(pack.folder, name, ".toml")

    def create(name: str) -> None:
        path = path_for(name)
        with toasting_errors(workspace.shell):
            write_atomically(path, NEW_LEVEL + data_text({"name": name.strip() or "Untitled"}))
            authoring.set_levels(pack, [*pack.levels, path])
            file_commands.open_level(workspace, path)

    shell, name = workspace.shell, f"Level {len(pack.levels) + 1}"
    shell.push(LineDialog(shell, "A new level", name, "Its name", lambda typed: str(path_for(typed)), "Create", create))


def ask_for_zip(workspace: Workspace, folder: Path) -> None:
    """The open level is saved first."""
    shell = workspace.shell

    def path_for(typed: str) -> Path:
        typed = typed_path(typed)
        return Path.home() / (typed if typed.lower().endswith(".zip") else f"{typed or folder.name}.zip")

    def note(typed: str) -> str:
        return "Replaces " * os.path.lexists(path_for(typed)) + str(path_for(typed))

    def write(typed: str) -> None:
        with toasting_errors(shell):
            pack = pack_in(folder)
            for path in pack.levels:
                require_winning_solution(parse_level(text := read_text(path), str(path)), text, str(path))
            authoring.write_zip(pack, path_for(typed))
            shell.toast(f"Wrote {path_for(typed)}")

    dialog = LineDialog(shell, "Save the pack as a zip", f"{folder.name}.zip", "A file’s path", note, "Save", write)
    if workspace.file.is_dirty:
        file_commands.save(workspace, partial(shell.push, dialog))
    else:
        shell.push(dialog)
