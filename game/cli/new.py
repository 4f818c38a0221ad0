"""`beamwright new`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from game import places
from game.cli.common import CommandError
from game.files.problems import without_controls


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The level file to create.")] = Path("my-level.toml"),
) -> None:
    """Write a commented level to start from."""
    from game.files.atomic import write_atomically
    from game.files.writer import value_text

    if file.is_dir():
        file /= "my-level"
    if file.suffix.lower() != ".toml":
        file = file.with_name(f"{file.name}.toml")
    shown = without_controls(str(file))
    if file.exists():
        raise CommandError(f"{shown} already exists: choose another name")
    words = without_controls(file.stem).replace("-", " ").replace("_", " ")
    starter = (places.ASSETS / "starter.toml").read_text(encoding="utf-8")
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, starter.replace('"My level"', value_text(words[:1].upper() + words[1:])))
    quoted = f'"{shown}"' if os.name == "nt" else shlex.quote(shown)
    print(f"Wrote {shown}. Keep it open in a text editor and in the game, which reloads it on every save:")
    print(f"    beamwright play {quoted}")
