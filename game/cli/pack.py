"""`beamwright pack`, and what `new` and `levels` do with a pack."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.errors import CHECK_FAILED, CommandError
from game.cli.output import quoted
from game.files.problems import LevelError, without_controls

if TYPE_CHECKING:
    from game.files.level.catalog import LevelEntry


def pack(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The pack's folder.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.zip", help="Left out, it is FOLDER.zip.")
    ] = None,
) -> None:
    """Check a pack, and write it as a zip to send."""
    from game.cli.check.report import CheckReport
    from game.files.level.pack import manifest_in, open_pack
    from game.files.packs.authoring import write_zip

    if not (folder := _source(folder)).is_dir():
        raise CommandError(f"{folder} is a zip already: give a pack's folder")
    output = output or folder.resolve().parent / f"{folder.resolve().name}.zip"
    if output.suffix.lower() != ".zip":
        raise CommandError(f"a pack's file must end in .zip, and {output} does not")
    report = CheckReport()
    try:
        opened = open_pack(folder)
    except LevelError as error:
        if not manifest_in(folder):
            raise
        print(error)
    else:
        report.check({path: str(path) for path in (opened.manifest, *opened.levels) if path})
        if report.passed:
            write_zip(opened, output)
            print(f"Wrote {without_controls(str(output))}. To install it, drop it on the game's window.")
            return
    print("No zip was written.")
    raise typer.Exit(CHECK_FAILED)


def new_pack(folder: Path) -> None:
    """A folder that has levels already gains only the manifest."""
    from game.files.disk import write_atomically
    from game.files.level.pack import MANIFEST, manifest_in, toml_files
    from game.files.packs.authoring import create, starter_text, title_from

    if folder.is_file():
        raise CommandError(f"{folder} is a file: name a folder for the pack")
    if manifest_in(folder) or (folder / MANIFEST).exists():
        raise CommandError(f"{folder / MANIFEST} already exists: choose another folder")
    has_levels = bool(toml_files(folder, bounded=True))
    written = [create(folder, title_from(folder.resolve().name) or "My pack")]
    if not has_levels:
        written.append(folder / "1-first.toml")
        write_atomically(written[-1], starter_text("First"))
    print(f"Wrote {without_controls(' and '.join(map(str, written)))}. To add a level, play the pack, and send it:")
    print(f"    beamwright new {quoted(folder / '2-second.toml')}")
    print(f"    beamwright play {quoted(folder)}")
    print(f"    beamwright pack {quoted(folder)}")


def pack_entries(asked: Path) -> list[tuple["LevelEntry", bool]]:
    """Each level, with the id under which `play` saves it, and whether it is a challenge."""
    from game.files.level import catalog
    from game.files.level.pack import open_pack
    from game.files.packs.library import folder_name, known_pack, unpacked

    if (source := _source(asked)).is_dir():
        opened = open_pack(source)
        listed = known_pack(opened.folder) or catalog.pack_entry(opened.folder.resolve(), catalog.Origin.LINKED)
        return [(entry, catalog.is_challenge(entry.path)) for entry in listed.entries]
    with unpacked(source) as copy:
        opened = open_pack(copy)
        ids = catalog.installed_ids(opened, folder_name(opened.name, opened.author))
        entries = (
            catalog.LevelEntry(level_id, opened.name, catalog.read_level_name(path), path)
            for level_id, path in zip(ids, opened.levels, strict=True)
        )
        return [(replace(e, path=source / e.path.relative_to(copy)), catalog.is_challenge(e.path)) for e in entries]


def _source(asked: Path) -> Path:
    from game.files.packs.library import pack_source

    if source := pack_source(asked):
        return source
    cause = "it is not a pack" if asked.exists() else "there is no such folder or zip"
    raise LevelError.about(asked, cause, "a pack is a folder of levels, or a .zip of one")
