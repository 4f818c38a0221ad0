"""Applies a change of data to TOML text, keeping the comments and layout of everything else."""

import re
from difflib import SequenceMatcher
from typing import Any

import tomledit

from game.files.level.writer import data_text, value_text
from game.puzzle.model.fields import canonical

Data = dict[str, Any]
"""A TOML table as parsed: a whole level, or a part of one."""

_LONGEST_LINE = 100
# The comments that open a file are about the file, whatever table or key happens to follow them.
_PREAMBLE = re.compile(r"(?:(?:[ \t]*#.*\n)+\s*\n)*")
_FIRST_TABLE = re.compile(r"\A(?:[ \t]*#.*\n)*\[")
_CLOSING_TABLE = re.compile(r"(?:^[ \t]*#.*\n)*^\[+(?:solution|meta)[].]", re.MULTILINE)
# tomledit deletes every comment since the previous item along with an item, including those about other things.
# So an item to delete is replaced by this marker, and the marked lines are then cut from the text.
_MARK = "deleted-6f1c0b7e-by-the-editor"
_MARKED_TABLE = re.compile(rf"(?:^[ \t]*#.*\n)*^[ \t]*\[.*\n{_MARK} = true\n\n?", re.MULTILINE)
_MARKED_LINE = re.compile(rf"^.*{_MARK}.*\n", re.MULTILINE)


def patched(text: str, old: Data, new: Data) -> str:
    """`text`, which parses to `old`, edited so that it parses to `new`. Lines end in LF.

    List items are matched by identity: one that is the same object in both keeps its place and its comments.
    """
    preamble = _PREAMBLE.match(text)
    assert preamble
    body = text[preamble.end() :]
    sections = {key: value for key, value in new.items() if key not in old and _is_section(value)}
    root = tomledit.Document.parse(_FIRST_TABLE.sub(r"\n\g<0>", body))
    _patch_table(root, old, {key: value for key, value in new.items() if key not in sections}, inline=False)
    body = _MARKED_LINE.sub("", _MARKED_TABLE.sub("", root.as_toml()))
    cut = found.start() if sections and (found := _CLOSING_TABLE.search(body)) else len(body)
    blocks = body[:cut], data_text(sections), body[cut:]
    return preamble[0] + "\n\n".join(block.strip("\n") for block in blocks if block.strip()) + "\n"


def _is_section(value: Any) -> bool:
    """Whether a new key of the level gets a `[header]` or `[[header]]`, as people write it."""
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict) for item in value))


def _patch_table(table: Any, old: Data, new: Data, *, inline: bool) -> None:
    typed = {canonical(key): key for key in table} | {key: key for key in table}
    for key, value in new.items():
        if key in old:
            _patch_value(table, typed[key], old[key], value, inline=inline)
        else:
            table[key] = _inline(value)
    for key in old.keys() - new.keys():
        _delete(table, typed[key], inline=inline)


def _patch_value(parent: Any, slot: str | int, old: Any, new: Any, *, inline: bool) -> None:
    if old is new:
        return
    # A table of dotted keys would vanish with the last of them, so it is replaced by `{}`.
    if isinstance(old, dict) and isinstance(new, dict) and (new or not parent[slot].implicit):
        _patch_table(parent[slot], old, new, inline=inline or not _has_own_lines(parent[slot]))
    elif isinstance(old, list) and isinstance(new, list):
        _patch_list(parent[slot], old, new, inline=inline or not _has_own_lines(parent[slot]))
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        parent[slot] = _inline(new)


def _patch_list(items: Any, old: list[Any], new: list[Any], *, inline: bool) -> None:
    if len(old) == len(new):
        changes = [(0, len(old), 0, len(new))]
    else:
        matcher = SequenceMatcher(a=list(map(id, old)), b=list(map(id, new)), autojunk=False)
        changes = [opcode[1:] for opcode in matcher.get_opcodes() if opcode[0] != "equal"]
    for first, stop, new_first, new_stop in reversed(changes):
        values = new[new_first:new_stop]
        paired = min(stop - first, len(values))
        for index in reversed(range(first + paired, stop)):
            _delete(items, index, inline=inline)
        for index, value in enumerate(values, first):
            if index < first + paired:
                _patch_value(items, index, old[index], value, inline=inline)
            elif inline:
                items.insert(index, _inline(value))
            else:
                items.insert(index, {})
                _patch_table(items[index], {}, value, inline=False)


def _delete(parent: Any, slot: str | int, *, inline: bool) -> None:
    item = parent[slot]
    if inline:
        del parent[slot]
    elif not _has_own_lines(item):
        parent[slot] = _MARK
    elif isinstance(item, tomledit.ListItem):
        for index in range(len(item)):
            _delete(item, index, inline=False)
    else:
        item.clear()
        parent[slot][_MARK] = True


def _has_own_lines(item: tomledit.Item) -> bool:
    """Whether it is a table, or a list of tables, that is written without braces."""
    if isinstance(item, tomledit.ListItem):
        return len(item) > 0 and isinstance(item[0], tomledit.DictItem) and _has_own_lines(item[0])
    return isinstance(item, tomledit.DictItem) and not item.as_toml().lstrip().startswith("{")


def _inline(value: Any) -> tomledit.Item:
    item = tomledit.Item.parse(value_text(value))
    if isinstance(item, tomledit.ListItem) and len(item.as_toml()) > _LONGEST_LINE:
        item.set_multiline(indent=4)
    return item
