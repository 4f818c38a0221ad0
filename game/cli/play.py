"""The commands that open the window: `play`, `edit`, and `beamwright` alone. No other imports `game.app`."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.errors import CommandError, opengl_errors
from game.cli.options import SetOption, generated_puzzle, open_level, pack_argument, parse_values
from game.cli.verify import CodeLevelOption, open_code
from game.files.problems import LevelError
from game.version import VERSION

if TYPE_CHECKING:
    from game.app.ui.screen import Screen, Shell
    from game.files.level.catalog import Chapter, PackEntry
    from game.puzzle.model.level import Level
    from game.puzzle.model.state import State
    from game.solver.generator.series import Puzzle


def title(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    if version:
        print(f"Beamwright {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        with opengl_errors():
            from game.app.launch import launch_game

            launch_game()


def play(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level's file or id, a pack, or a share code.")],
    code_level: CodeLevelOption = None,
    values: SetOption = None,
    study: Annotated[bool, typer.Option("--study", help="Open it in study mode, with no need to win first.")] = False,
    solution: Annotated[bool, typer.Option("--solution", help="With --study: show the stored solution.")] = False,
) -> None:
    """Open a level, a pack, or the play in a share code. A file is loaded again each time that it is saved."""
    from game.files.level.catalog import find_level
    from game.files.packs import library

    start: Path | Puzzle | PackEntry | Chapter | None
    shared, let = None, parse_values(values)
    is_code = code_level or (re.match(r"(?i)\W*BW\d-", level) and not os.path.lexists(level))
    if let and (is_code or pack_argument(level) or generated_puzzle(level)):
        raise CommandError("--set is for one level with a [let], given by its file or its id")
    if solution and (is_code or not study):
        raise CommandError("--solution is for a level that is opened with --study")
    if study and not is_code:
        if pack_argument(level):
            raise CommandError("--study is for one level, not a pack")
        from game.puzzle.model.state import State
        from game.puzzle.rules.moves import solution_state

        loaded = open_level(level, let)
        _study(loaded, solution_state(loaded) if solution else State())
        return
    if is_code:
        shared, loaded, path = open_code(level, code_level)
        state = shared.state(loaded)  # A play that the level forbids is refused before the window opens.
        if study:
            _study(loaded, state)
            return
        start = path or generated_puzzle(code_level or "")
    elif source := pack_argument(level):
        start = library.link(source) if source.is_dir() else library.install(source).pack
    elif not (start := generated_puzzle(level)):
        open_level(level, let)
        start = find_level(level)
    with opengl_errors():
        from game.app.launch import launch_game

        launch_game(start, shared, let)


def _study(level: "Level", state: "State") -> None:
    def screen(shell: "Shell") -> "Screen":
        from game.app.study.screen import StudyScreen

        return StudyScreen(shell, level, state)

    with opengl_errors():
        from game.app.launch import launch

        launch(screen)


def edit(
    level: Annotated[
        str | None, typer.Argument(metavar="LEVEL", help="A level's file or id, or a new .toml file to make.")
    ] = None,
) -> None:
    """Open the level editor."""
    path = None if level is None else _path_to_edit(level)

    def editor(shell: "Shell") -> "Screen":
        from game.app.editor.screen import EditorScreen

        return EditorScreen(shell, path)

    with opengl_errors():
        from game.app.launch import launch

        launch(editor)


def _path_to_edit(level: str) -> Path:
    """Refuses a file that the editor could not open, before there is a window."""
    from game.files.level.catalog import find_level
    from game.files.level.document import Document

    path = Path(level)
    if path.suffix.lower() == ".toml" and path.parent.is_dir() and not path.exists():
        return path
    try:
        path = find_level(level)
    except LevelError as error:
        raise CommandError(
            f"{error}\n    to start a new file, give a name that ends in .toml, in a folder that exists"
        ) from None
    Document.read(path)
    return path
