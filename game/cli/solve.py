"""`beamwright solve`: searches for a winning play."""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from game.api.drawing import picture_format
from game.cli.errors import CommandError
from game.cli.options import JsonOption, LevelArgument, SeedOption, SetOption, open_level, parse_values, require_number
from game.cli.output import print_json


def solve(
    level: LevelArgument,
    picture: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="With --plot: a PNG, PPM or SVG to draw in.")
    ] = None,
    seconds: Annotated[float, typer.Option(min=0, metavar="S", help="The time budget.")] = 40,
    traces: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after this many traces, if that is sooner.")
    ] = None,
    seed: SeedOption = 0,
    plot: Annotated[bool, typer.Option("--plot", help="Draw which aims win, in the terminal or in FILE.")] = False,
    as_json: JsonOption = False,
    values: SetOption = None,
) -> None:
    """Search for a win, ignoring the stored solution. Prove which aims win, or count a board's solutions."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    from game.api.solving import SolveReport
    from game.cli import solve_report
    from game.solver.budget import Budget
    from game.solver.solve import solve, warm_up

    if picture and not plot:
        raise CommandError(f"solve takes one level; to draw in {picture}, add --plot")
    if picture:
        picture_format(picture)
    require_number("--seconds", seconds)
    opened = open_level(level, parse_values(values))
    warm_up(opened)
    columns = "Solving", BarColumn(), "{task.percentage:3.0f}% of the budget", TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=1)
        budget = Budget(math.inf if traces is None else traces, seconds)
        budget.progress = lambda share: bar.update(task, completed=share)
        report = solve(opened, budget, seed)
    if as_json:
        print_json(vars(SolveReport.of(report, budget.spent)))
    else:
        solve_report.print_report(report, budget.spent)
    if plot:
        from game.cli.solve_plot import plot_aims

        plot_aims(opened, report, picture, sys.stderr if as_json else sys.stdout, budget.seconds_left)
