"""The commands that list or make level files: `levels`, `new`, `generate`, `import` and `schema`."""

import re
import secrets
import sys
from dataclasses import asdict
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from game.cli.errors import CommandError
from game.cli.options import JsonOption, OutputOption
from game.cli.output import print_file, print_json, print_table, quoted
from game.cli.pack import new_pack, pack_entries
from game.files.disk import write_atomically
from game.files.problems import printable, without_controls


class Kind(Enum):
    FREE = "free"
    BOARD = "board"


def levels(
    pack: Annotated[Path | None, typer.Argument(metavar="PACK", help="A pack's folder or zip to list.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list the examples, your own levels and your packs.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """List the campaign or a pack in order, with your stars."""
    from game.files.level import catalog
    from game.files.saves.progress import Saves

    if pack:
        entries = pack_entries(pack)
    else:
        others = catalog.examples() + catalog.user_levels() + catalog.pack_levels() if everything else ()
        entries = [(entry, catalog.is_challenge(entry.path)) for entry in catalog.campaign() + others]
    saves = Saves()
    listed = [(entry, saves.record(entry.id).stars, is_challenge) for entry, is_challenge in entries]
    for message in saves.take_messages():
        print(printable(message), file=sys.stderr)
    if as_json:
        print_json([asdict(e) | {"path": str(e.path), "stars": stars, "challenge": hard} for e, stars, hard in listed])
        return
    rows = [[e.chapter, e.id, e.name, "*" * stars, "yes" * hard] for e, stars, hard in listed]
    print_table(["Pack" if pack else "Chapter", "Id", "Name", "Stars", "Challenge"], rows)
    if everything and not pack:
        print(f"\nYour own levels go in {catalog.user_folder()}")


def new(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The level file to create, or with --pack the folder.")
    ] = None,
    pack: Annotated[bool, typer.Option("--pack", help="Make a pack: a folder with a manifest and a level.")] = False,
) -> None:
    """Write a commented level, or a pack, to start from."""
    from game.files.packs.authoring import starter_text, title_from

    if pack:
        new_pack(file or Path("my-pack"))
        return
    file = file or Path("my-level.toml")
    if file.is_dir():
        file /= "my-level"
    if file.suffix.lower() != ".toml":
        file = file.with_name(f"{file.name}.toml")
    shown = without_controls(str(file))
    if file.exists():
        raise CommandError(f"{shown} already exists: choose another name")
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, starter_text(title_from(re.sub(r"^\d+-(?=\D)", "", file.stem))))
    print(f"Wrote {shown}. Keep it open in a text editor and in the game, which reloads it on every save:")
    print(f"    beamwright play {quoted(file)}")


def generate(
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same level. Left out, it is random.")
    ] = None,
    difficulty: Annotated[
        int, typer.Option(min=1, max=7, metavar="N", help="From 1 to 5, or for a board from 1 (Monday) to 7 (Sunday).")
    ] = 3,
    kind: Annotated[
        Kind, typer.Option(metavar="free|board", help="Free placement, or a board with exactly one solution.")
    ] = Kind.FREE,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write. Left out, it is printed.")
    ] = None,
) -> None:
    """Make a new level that passes the gates, with its solution."""
    from game.files.level.writer import level_text
    from game.solver.boards.generate import generate_board
    from game.solver.generator.generate import HARDEST, generate

    if kind is Kind.FREE and difficulty > HARDEST:
        message = f"{difficulty} is not in the range 1<=x<={HARDEST}. Only --kind board goes higher."
        raise typer.BadParameter(message, param_hint="'--difficulty'")
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    level = (generate_board if kind is Kind.BOARD else generate)(seed, difficulty)
    flag = " --kind board" if kind is Kind.BOARD else ""
    text = f"# Made by `beamwright generate{flag} --seed {seed} --difficulty {difficulty}`.\n{level_text(level)}"
    if output is None:
        print_file(text)
    else:
        write_atomically(output, text)
        print(f"{printable(str(output))}: {level.name}")


def import_scene(
    scene: Annotated[Path, typer.Argument(metavar="SCENE.json", help="A scene saved by Ray Optics Simulation.")],
    output: OutputOption,
) -> None:
    """Convert a Ray Optics Simulation scene into a level."""
    from game.files.rayoptics import convert

    imported = convert.import_scene(scene)
    if output.exists() and output.samefile(scene):
        raise CommandError("the level would overwrite its own scene: give -o another file")
    write_atomically(output, imported.text)
    for note in imported.notes:
        print(f"Note: {note}.")
    print(f"Wrote {output}, with {len(imported.level.parts)} parts.")


def schema(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it here in place of printing it.")
    ] = None,
) -> None:
    """Give the JSON Schema of level files. A text editor completes keys from it."""
    from game.files.level.schema import schema_text

    if output:
        write_atomically(output, schema_text())
    else:
        print_file(schema_text())
