"""One thing that is wrong with a level, and the words for it."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple

KeyPath = tuple[str | int, ...]
"""The way to a value in a level's data, such as `("mirror", 0, "line", 2)`."""


class Fault(NamedTuple):
    path: KeyPath
    cause: str
    suggestion: str = ""
    rests_on: tuple[str, ...] = ()
    """Other keys that it follows from. While one of those is unreadable, the fault may only be an echo of that."""

    def under(self, *outer: str | int) -> "Fault":
        return self._replace(path=(*outer, *self.path))


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a word is likely a slip for."""
    by_lower = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(word[:100].lower(), by_lower, n=1, cutoff=0.7)
    return by_lower[found[0]] if found else None


def suggest(word: str, choices: Iterable[str], otherwise: str) -> str:
    """`otherwise` introduces the list of choices, if none is close."""
    choices = list(choices)[:1000]
    if near := closest(word, choices):
        return f"did you mean `{near}`?"
    return f"{otherwise} {listed(choices, 'and')}" if choices else ""


def listed(words: Iterable[str], conjunction: str) -> str:
    *others, last = (f"`{word}`" for word in words)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
