"""`beamwright verify`, and the opening of a share code, which `play` uses too."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.errors import CHECK_FAILED, CommandError
from game.cli.options import JsonOption, generated_puzzle
from game.cli.output import print_json
from game.files.problems import printable

CodeLevelOption = Annotated[
    str | None, typer.Option("--level", metavar="LEVEL", help="The level to play, if not the one in the code.")
]


def verify(
    code: Annotated[list[str], typer.Argument(metavar="CODE", help="A share code, as it was pasted.")],
    level: CodeLevelOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay a share code. Exits with 0 if it wins, and with 1 if it does not."""
    shared, loaded, _ = open_code(" ".join(code), level)
    from game.puzzle.simulate.result import simulate

    verdict = simulate(loaded, shared.state(loaded)).verdict
    missing = [goal.sentence for goal in verdict.missing]
    if as_json:
        print_json({"level": shared.level_id, "solved": verdict.solved, "stars": verdict.stars, "missing": missing})
    elif verdict.solved:
        print(f"{printable(loaded.name)}: solved, with {verdict.stars} of 3 stars")
    else:
        print(f"{printable(loaded.name)}: not solved", *missing, sep="\n  ")
    if not verdict.solved:
        raise typer.Exit(CHECK_FAILED)


if TYPE_CHECKING:
    from game.files.saves.share_codes import ShareCode
    from game.puzzle.model.level import Level


def open_code(text: str, level: str | None) -> tuple["ShareCode", "Level", Path | None]:
    """The code, its level and that level's file. A daily or endless level has none: it is made again from its id."""
    from game.files.level.catalog import find_level
    from game.files.level.reader import load_level
    from game.files.saves.share_codes import CodeError, decode
    from game.files.saves.shared_level import fingerprint, is_fingerprint
    from game.solver.generator import series

    try:
        shared = decode(text)
    except CodeError as error:
        raise CommandError(str(error)) from error
    if puzzle := generated_puzzle(level) if level else series.from_id(shared.level_id):
        return shared, series.level_of(puzzle), None
    path = find_level(level) if level else _file_of(shared.level_id)
    loaded = load_level(path)
    if is_fingerprint(shared.level_id) and shared.level_id != fingerprint(loaded):
        print(f"beamwright: {printable(str(path))} differs from the level that the code was made for", file=sys.stderr)
    return shared, loaded, path


def _file_of(level_id: str) -> Path:
    from game.files.saves.progress import Saves
    from game.files.saves.shared_level import find_shared_level, not_found_message

    recent = Saves().settings.get("recent_files")
    if path := find_shared_level(level_id, map(str, recent if isinstance(recent, list) else ())):
        return path
    raise CommandError(f"{not_found_message(level_id)}, or give it with --level")
