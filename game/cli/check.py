"""`beamwright check`: validates level files and replays their solutions."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.errors import CHECK_FAILED, CommandError
from game.cli.options import SeedOption, require_number
from game.files.problems import LevelError, printable

if TYPE_CHECKING:
    from game.puzzle.model.level import Level


def check(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Level files, folders of them, or ids.")],
    quality: Annotated[bool, typer.Option("--quality", help="Also measure the gates of a good level.")] = False,
    effort: Annotated[
        float,
        typer.Option(
            min=0, max=1e6, metavar="N", help="With --quality: how hard to search. 0 runs only the cheap gates."
        ),
    ] = 1,
    seed: SeedOption = 0,
) -> None:
    """Check that levels load, and that their solutions win. Warnings do not change the exit code."""
    from game.files.level.pack import is_manifest

    gates = None
    if quality:
        from game.cli.quality_report import QualityCheck

        gates = QualityCheck(require_number("--effort", effort), seed)
    found = list(dict.fromkeys(_expand_paths(paths)))
    bad_manifests = [path for path in found if is_manifest(path) and not _manifest_passes(path)]
    files, failures = [path for path in found if not is_manifest(path)], 0
    for path in files:
        level = _check_file(path)
        failures += level is None or (gates is not None and not gates.level_passes(path, level))
    if len(files) > 1:
        print(f"{len(files) - failures} of {len(files)} levels passed")
    if (gates and not gates.campaign_passes(files)) or failures or bad_manifests:
        raise typer.Exit(CHECK_FAILED)


def _manifest_passes(path: Path) -> bool:
    from game.files.level.pack import read_pack

    try:
        count = len(read_pack(path).levels)
    except LevelError as error:
        print(error)
        return False
    print(f"{printable(str(path))}: ok, a pack of {count} level{'s' * (count != 1)}")
    return True


def _check_file(path: Path) -> "Level | None":
    """Prints the report on one file, and returns its level if it passes."""
    from game.files.disk import read_text
    from game.files.level.checking import remarks, require_winning_solution
    from game.files.level.reader import parse_level

    try:
        text = read_text(path)
        level = parse_level(text, str(path))
        problems = [remark.problem for remark in remarks(level, text, str(path))]
        for problem in problems:
            print(problem)
        require_winning_solution(level, text, str(path))
    except LevelError as error:
        print(error)
        return None
    note = ", and its solution wins" if level.solution else ", with no solution" if level.target else ""
    print(f"{printable(str(path))}: ok{note}{_warning_count(sum(each.severity == 'warning' for each in problems))}")
    return level


def _warning_count(count: int) -> str:
    from game.puzzle.warnings.level import MOST_WARNINGS

    return f" ({count}{' or more' * (count >= MOST_WARNINGS)} warning{'s' * (count > 1)})" if count else ""


def _expand_paths(paths: list[str]) -> Iterator[Path]:
    from game.files.level.catalog import find_level
    from game.files.level.pack import toml_files

    for path in paths:
        if found := toml_files(Path(path)):
            yield from found
        elif Path(path).is_dir():
            raise CommandError(f"there is no .toml file in {path}")
        else:
            yield find_level(path)
