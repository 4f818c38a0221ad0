"""`beamwright levels`."""

from typing import Annotated

import typer

from game.cli.common import JsonOption, print_json, print_table


def levels(
    everything: Annotated[bool, typer.Option("--all", help="Also list the examples and your own levels.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the campaign in order."""
    from game.files import campaign

    entries = campaign.campaign() + (campaign.examples() + campaign.user_levels() if everything else ())
    if as_json:
        print_json([{"id": e.id, "chapter": e.chapter, "name": e.name, "path": str(e.path)} for e in entries])
        return
    print_table(["Chapter", "Id", "Name"], [[entry.chapter, entry.id, entry.name] for entry in entries])
    if everything:
        print(f"\nYour own levels go in {campaign.user_folder()}")
