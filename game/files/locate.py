"""Finds the line on which a key or a list item of a TOML text stands."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from game.puzzle.faults.fault import KeyPath
from game.puzzle.fields import canonical

_TABLES = ("table", "table_array_element")
# A syntax tree takes a kilobyte a value, so a huge list of numbers or a huge line is located only by its key.
_HUGE_VALUE = re.compile(r"=[ \t]*+(?:\[[\d\s.,+\[\]eE-]{100000,}[\d\s,\]]\]|[\[{].{100000,})")


def lines_of(text: str, paths: Iterable[KeyPath]) -> dict[KeyPath, int]:
    """The line of each path, from 1. A path that the text lacks gets the line of the nearest table that holds it."""
    prefixes = {path: [_as_located(path[:length]) for length in range(len(path), 0, -1)] for path in paths}
    wanted = {prefix for each in prefixes.values() for prefix in each}
    found: dict[KeyPath, int] = {}
    text = _HUGE_VALUE.sub(lambda huge: "= 0" + "\n" * huge[0].count("\n"), text)
    root = Parser(Language(tree_sitter_toml.language())).parse(text.encode(errors="replace")).root_node
    for path, node in _sections(root):
        _visit(node, path, wanted, found)
    return {path: next((found[prefix] for prefix in each if prefix in found), 1) for path, each in prefixes.items()}


def _as_located(path: KeyPath) -> KeyPath:
    return tuple(canonical(step) if isinstance(step, str) else step for step in path)


def _sections(root: Node) -> Iterator[tuple[KeyPath, Node]]:
    """The top of the file and each table under a header, with its path."""
    yield (), root
    counts: Counter[KeyPath] = Counter()
    for table in root.named_children:
        if table.type in _TABLES:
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
            yield path, table


def _visit(node: Node, path: KeyPath, wanted: set[KeyPath], found: dict[KeyPath, int]) -> None:
    for length in range(1, len(path) + 1):
        found.setdefault(path[:length], node.start_point[0] + 1)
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
            _visit(child, inner_path, wanted, found)


def _key(node: Node) -> tuple[str, ...]:
    if node.type == "dotted_key":
        return tuple(key for part in node.named_children for key in _key(part))
    typed = (node.text or b"").decode()
    return (canonical(next(iter(tomllib.loads(f"{typed} = 0"))) if node.type == "quoted_key" else typed),)
