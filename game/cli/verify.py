"""`beamwright verify`."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.common import CHECK_FAILED, CommandError, JsonOption, open_level, print_json
from game.files.problems import printable

if TYPE_CHECKING:
    from game.puzzle.level import Level


def verify(
    code: Annotated[list[str], typer.Argument(metavar="CODE", help="A share code, as it was pasted.")],
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help="The level to play, if not the one in the code.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Replay a share code. Exits with 0 if it wins, and with 1 if it does not."""
    from game.files.codes import CodeError, decode

    try:
        shared = decode(" ".join(code))
    except CodeError as error:
        raise CommandError(str(error)) from error
    loaded = open_level(level) if level else _level_of(shared.level_id)
    from game.puzzle.result import play_out

    verdict = play_out(loaded, shared.state(loaded)).verdict
    missing = [goal.sentence for goal in verdict.missing]
    if as_json:
        print_json({"level": shared.level_id, "solved": verdict.solved, "stars": verdict.stars, "missing": missing})
    elif verdict.solved:
        print(f"{printable(loaded.name)}: solved, with {verdict.stars} of 3 stars")
    else:
        print(f"{printable(loaded.name)}: not solved", *missing, sep="\n  ")
    if not verdict.solved:
        raise typer.Exit(CHECK_FAILED)


def _level_of(level_id: str) -> "Level":
    """A daily or endless level is made again from its id."""
    from game.files.campaign import campaign, examples, user_levels
    from game.solver import series

    if puzzle := series.from_id(level_id):
        return series.level_of(puzzle)
    if level_id not in {entry.id for entry in (*campaign(), *examples(), *user_levels())}:
        raise CommandError(
            f"the code is for `{printable(level_id)}`, which the game does not have: give it with --level"
        )
    return open_level(level_id)
