"""`beamwright schema`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.streams import print_file


def schema(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it here in place of printing it.")
    ] = None,
) -> None:
    """Give the JSON Schema of level files. A text editor completes keys from it."""
    from game.files.atomic import write_atomically
    from game.files.schema import schema_text

    if output:
        write_atomically(output, schema_text())
    else:
        print_file(schema_text())
