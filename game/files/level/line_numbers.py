"""Finds the line number of a key or a list item in TOML text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import tomli
import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from game.files.disk import normalize_text
from game.files.problems import Problem
from game.puzzle.model.fault import Fault, KeyPath
from game.puzzle.model.fields import canonical

_TABLES = ("table", "table_array_element")
# A syntax tree takes a kilobyte per value. So a long text is parsed in chunks, and a huge value is located only by
# its key.
_CHUNK_SIZE = 400_000
_STATEMENT = re.compile(r"^[ \t]*+(?:\[++[ \t]*+[^\W\d]|[\w.-]++[ \t]*+=)", re.MULTILINE)
_HUGE_VALUE = re.compile(
    r"=[ \t]*+(?:\[[\d\s.,+\[\]eE-]{100000,}[\d\s,\]]\]|[\[{].{100000,}|\[(?:\s*+\{.*+){10000,}+(?:\s*+\])?)"
)


def locate(found: Iterable[Fault], text: str, name: str, repaired: str = "") -> list[Problem]:
    """Each fault with its line in the text. For invalid TOML, `repaired` is the text that parsed."""
    found, text = list(found), normalize_text(text)
    numbers, lines = lines_of(repaired or text, (fault.path for fault in found)), text.split("\n")
    return [
        Problem(name, numbers[fault.path], lines[numbers[fault.path] - 1], fault.cause, fault.suggestion)
        for fault in found
    ]


def lines_of(text: str, paths: Iterable[KeyPath]) -> dict[KeyPath, int]:
    """The line of each path, from 1. A path that the text lacks gets the line of the nearest table that holds it."""
    prefixes = {path: [_canonical_path(path[:length]) for length in range(len(path), 0, -1)] for path in paths}
    wanted = {prefix for each in prefixes.values() for prefix in each}
    found: dict[KeyPath, int] = {}
    # Parsing can stop once each key is found, or is known to be absent because the next table of its kind has begun.
    awaited = {path: _next_table(path) for path in wanted}
    for path, node, first_line in _sections(_HUGE_VALUE.sub(lambda huge: "= 0" + "\n" * huge[0].count("\n"), text)):
        for inner_path, row in _rows(node, path, wanted):
            found.setdefault(inner_path, first_line + row)
        if node.type == "document" and all(each in found or after in found for each, after in awaited.items()):
            break
    return {path: next((found[prefix] for prefix in each if prefix in found), 1) for path, each in prefixes.items()}


def _canonical_path(path: KeyPath) -> KeyPath:
    return tuple(canonical(step) if isinstance(step, str) else step for step in path)


def _next_table(path: KeyPath) -> KeyPath:
    return (path[0], path[1] + 1) if len(path) > 1 and isinstance(path[1], int) else path


def _chunks(text: str) -> Iterator[tuple[Node, int]]:
    """Each chunk's syntax tree, and the line on which it starts."""
    parser, start, line = Parser(Language(tree_sitter_toml.language())), 0, 1
    while start < len(text):
        following = _STATEMENT.search(text, start + _CHUNK_SIZE)
        chunk = text[start : following.start() if following else None]
        yield parser.parse(chunk.encode(errors="replace")).root_node, line
        start, line = start + len(chunk), line + chunk.count("\n")


def _sections(text: str) -> Iterator[tuple[KeyPath, Node, int]]:
    """The top of each chunk and each table under a header, with its path and the chunk's first line."""
    counts: Counter[KeyPath] = Counter()
    path: KeyPath = ()
    for root, first_line in _chunks(text):
        yield path, root, first_line
        for table in root.named_children:
            if table.type in _TABLES:
                path = _header_path(table, counts)
                yield path, table, first_line


def _header_path(table: Node, counts: Counter[KeyPath]) -> KeyPath:
    """`counts` keeps track of how often each repeating table has begun."""
    *outer, last = _key(table.named_children[0])
    path: KeyPath = ()
    for key in outer:
        path += (key,)
        if counts[path]:
            path += (counts[path] - 1,)
    path += (last,)
    if table.type == "table_array_element":
        counts[path] += 1
        path += (counts[path] - 1,)
    return path


def _rows(node: Node, path: KeyPath, wanted: set[KeyPath]) -> Iterator[tuple[KeyPath, int]]:
    """The row in its chunk, from 0, of a node and of the wanted paths inside it."""
    yield from ((path[:length], node.start_point[0]) for length in range(1, len(path) + 1))
    if path and path not in wanted:
        return
    children = [child for child in node.named_children if child.type != "comment"]
    if node.type == "array":
        inner = [((*path, index), child) for index, child in enumerate(children)]
    else:
        pairs = [child.named_children for child in children if child.type == "pair"]
        inner = [((*path, *_key(pair[0])), pair[1]) for pair in pairs if len(pair) > 1]
    for inner_path, child in inner:
        if node.type != "array" or inner_path in wanted:
            yield from _rows(child, inner_path, wanted)


def _key(node: Node) -> tuple[str, ...]:
    if node.type == "dotted_key":
        return tuple(key for part in node.named_children for key in _key(part))
    typed = (node.text or b"").decode()
    return (canonical(next(iter(tomli.loads(f"{typed} = 0"))) if node.type == "quoted_key" else typed),)
