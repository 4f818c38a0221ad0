"""The `beamwright` command. Each command has a module here, which imports what is heavy only when it runs."""

import sys

import typer

from game.cli import check, level_files, play, render, solve, trace, verify
from game.cli.options import BAD_INPUT, bad_input_message
from game.cli.output import prepare_streams

app = typer.Typer(
    help="Beamwright, a 2D optics puzzle game. With no command it opens the game.",
    add_completion=False,
    rich_markup_mode=None,  # The boxed help prints a type after each flag, as if it took a value.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(play.title)
app.command()(play.play)
app.command()(play.edit)
app.command()(level_files.levels)
app.command()(trace.trace)
app.command()(check.check)
app.command()(render.render)
app.command()(verify.verify)
app.command()(solve.solve)
app.command()(level_files.generate)
app.command()(level_files.new)
app.command()(level_files.schema)
app.command("import")(level_files.import_scene)


def main() -> None:
    prepare_streams()
    try:
        app(prog_name="beamwright")
    except Exception as error:
        message = bad_input_message(error)
        if message is None:
            raise
        print(message, file=sys.stderr)
        sys.exit(BAD_INPUT)
