"""The keys by which one part names another (wires, `takes`, `part_of`), kept in step with the parts' ids."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from game.app.editor.document.data import Ref, get, put
from game.files.level.toml_patch import Data
from game.puzzle.model.level import PART_TYPES

WHEN, UNLESS, MOVE, TAKES, PART_OF = ("when",), ("unless",), ("move", "when"), ("takes",), ("part_of",)
WIRES: tuple[Ref, ...] = WHEN, UNLESS, MOVE
LINKS: tuple[Ref, ...] = *WIRES, TAKES, PART_OF


def part_tables(data: Data) -> Iterator[tuple[Ref, Data]]:
    return (((kind, index), table) for kind in PART_TYPES for index, table in enumerate(data.get(kind, ())))


def ref_of(data: Data, name: object) -> Ref | None:
    """The part that has this id in the file."""
    return next((ref for ref, table in part_tables(data) if "id" in table and table["id"] == name), None)


def members_of(data: Data, name: object) -> list[Ref]:
    return [ref for ref, table in part_tables(data) if "part_of" in table and table["part_of"] == name]


def names_in(table: Data, link: Ref) -> list[str]:
    value = get(table, link)
    return [name for name in (value if isinstance(value, list) else [value]) if isinstance(name, str)]


def with_names(table: Data, link: Ref, names: Sequence[str]) -> Data:
    """A link that is left with no name is removed, and with `move.when` goes the second pose."""
    if list(names) == names_in(table, link):
        return table
    if not names:
        return put(table, link[:1], None)
    return put(table, link, list(names) if len(names) > 1 or isinstance(get(table, link), list) else names[0])


def relinked(table: Data, new_ids: Mapping[str, str | None], keys: Collection[Ref] = LINKS) -> Data:
    """The table with each of these ids replaced in its links, or removed for None."""
    for link in keys:
        names = (new_ids.get(name, name) for name in names_in(table, link))
        table = with_names(table, link, [name for name in names if name is not None])
    return table


def all_relinked(data: Data, new_ids: Mapping[str, str | None], keys: Collection[Ref] = LINKS) -> Data:
    for ref, table in list(part_tables(data)) if new_ids else ():
        if (changed := relinked(table, new_ids, keys)) is not table:
            data = put(data, ref, changed)
    return data


def is_named(data: Data, name: object) -> bool:
    return any(name in names_in(table, link) for _, table in part_tables(data) for link in LINKS)
