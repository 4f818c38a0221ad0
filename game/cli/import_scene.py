"""`beamwright import`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.common import CommandError, OutputOption


def import_scene(
    scene: Annotated[Path, typer.Argument(metavar="SCENE.json", help="A scene saved by Ray Optics Simulation.")],
    output: OutputOption,
) -> None:
    """Convert a Ray Optics Simulation scene into a level."""
    from game.files import rayoptics
    from game.files.atomic import write_atomically

    imported = rayoptics.import_scene(scene)
    if output.exists() and output.samefile(scene):
        raise CommandError("the level would overwrite its own scene: give -o another file")
    write_atomically(output, imported.text)
    for note in imported.notes:
        print(f"Note: {note}.")
    print(f"Wrote {output}, with {len(imported.level.parts)} parts.")
