"""`beamwright generate`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from game.cli.streams import print_file
from game.files.problems import printable


def generate(
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same level. Left out, it is random.")
    ] = None,
    difficulty: Annotated[int, typer.Option(min=1, max=5, help="From 1 to 5.")] = 3,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write. Left out, it is printed.")
    ] = None,
) -> None:
    """Make a new level that passes the gates, with its solution."""
    from game.files.atomic import write_atomically
    from game.files.writer import level_text
    from game.solver.generator.generate import generate

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    level = generate(seed, difficulty)
    text = f"# Made by `beamwright generate --seed {seed} --difficulty {difficulty}`.\n{level_text(level)}"
    if output is None:
        print_file(text)
    else:
        write_atomically(output, text)
        print(f"{printable(str(output))}: {level.name}")
