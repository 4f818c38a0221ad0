"""`beamwright verify`."""

from typing import Annotated

import typer

from game.cli.code_options import CodeLevelOption, open_code
from game.cli.common import CHECK_FAILED, JsonOption, print_json
from game.files.problems import printable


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
