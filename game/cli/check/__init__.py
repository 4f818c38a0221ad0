"""`beamwright check`: validates level files and replays their solutions."""

from typing import Annotated

import typer

from game.cli.errors import CHECK_FAILED
from game.cli.options import JsonOption, SeedOption, SetOption, parse_values, require_number
from game.cli.output import print_json


def check(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Level files, folders or zips of them, or ids.")],
    quality: Annotated[bool, typer.Option("--quality", help="Also measure the gates of a good level.")] = False,
    effort: Annotated[
        float,
        typer.Option(
            min=0, max=1e6, metavar="N", help="With --quality: how hard to search. 0 runs only the cheap gates."
        ),
    ] = 1,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
    values: SetOption = None,
) -> None:
    """Check that levels load, and that their solutions win. Warnings do not change the exit code."""
    from game.cli.check.report import CheckReport, files_to_check

    gates = None
    if quality:
        from game.cli.check.quality import QualityCheck

        gates = QualityCheck(require_number("--effort", effort), seed)
    report = CheckReport(gates, is_silent=as_json, let=parse_values(values))
    with files_to_check(paths) as files:
        report.check(files)
    if as_json:
        print_json(report.data)
    if not report.passed:
        raise typer.Exit(CHECK_FAILED)
