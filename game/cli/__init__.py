"""The `beamwright` command line.

For a quick start, a command imports what is slow to load inside its function. The `_report` and `_plot` modules
are imported that way too.
"""

import gc
import os
import sys
from typing import Any

import typer
from typer.core import TyperCommand

from game.cli import check, level_files, pack, play, render, solve, trace, verify
from game.cli.compile import compile_kernels
from game.cli.errors import BAD_INPUT, bad_input_message
from game.cli.output import prepare_streams

# Imports make many objects and no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Lists an argument by its metavar alone. Typer would add its Python type, such as `<str>`."""
        sections: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
        for param in self.get_params(ctx):
            if row := param.get_help_record(ctx):
                name = str(param.metavar) if param.param_type_name == "argument" else row[0]
                sections[param.param_type_name].append((name, row[1]))
        for kind, rows in sections.items():
            if rows:
                with formatter.section(f"{kind.title()}s"):
                    formatter.write_dl(rows)


app = typer.Typer(
    help="Beamwright, a 2D optics puzzle game. With no command it opens the game.",
    add_completion=False,
    rich_markup_mode=None,  # The boxed help prints a type after each flag, as if it took a value.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(play.title)
for command in (
    *(play.play, play.edit, level_files.levels, trace.trace, check.check, render.render, verify.verify, solve.solve),
    *(level_files.generate, level_files.new, pack.pack, level_files.schema),
):
    app.command(cls=_Command)(command)
app.command("import", cls=_Command)(level_files.import_scene)
app.command("compile", cls=_Command)(compile_kernels)


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
    prepare_streams()
    try:
        app(prog_name="beamwright")
    except Exception as error:
        message = bad_input_message(error)
        if message is None:
            raise
        print(message, file=sys.stderr)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # Python's exit would search all that was imported for garbage.
