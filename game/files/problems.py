"""Errors and warnings about a file, each with its line, cause and suggested fix."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

MOST_PROBLEMS = 100
"""A file is read no further once this many problems are known."""

_LONGEST_TEXT = 300
_LONGEST_SUGGESTION = 600
"""It may list every table or material."""

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    """From 1; 0 when there is no line to point at, as in a file that does not exist."""
    text: str
    """That line, as typed."""
    cause: str
    suggestion: str = ""
    severity: Severity = "error"
    """Only an error stops a level from loading. A note reports an effect of a setting that the designer chose."""

    def __str__(self) -> str:
        place = without_controls(self.file) + f":{self.line}" * bool(self.line)
        label = "" if self.severity == "error" else f"{self.severity}: "
        lines = [f"{place}: {label}{printable(self.cause)}"]
        if self.text.strip():
            lines.append(f"    | {printable(self.text.strip())}")
        if self.suggestion:
            lines.append(f"    {printable(self.suggestion, _LONGEST_SUGGESTION)}")
        return "\n".join(lines)


class LevelError(Exception):
    """A file that is not a valid level. `problems` lists all that is wrong with it, in order of lines."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.line))
        super().__init__(self.problems)

    @classmethod
    def about(cls, file: object, cause: str, suggestion: str = "", line: int = 0) -> Self:
        """One problem with the file as a whole."""
        return cls([Problem(str(file), line, "", cause, suggestion)])

    @property
    def briefly(self) -> str:
        """The first problem, for a message in the window."""
        first = self.problems[0]
        place = Path(first.file).name + f", line {first.line}" * bool(first.line)
        return f"{place}: {first.cause}\n{first.suggestion}".strip()

    def __str__(self) -> str:
        more = ["…and perhaps more: mend these first"] if len(self.problems) >= MOST_PROBLEMS else []
        return "\n".join([*map(str, self.problems), *more])


def printable(text: str, longest: int = _LONGEST_TEXT) -> str:
    """A user's text as one short line with no control characters, safe to print in a terminal."""
    return without_controls(text[:longest]) + "…" * (len(text) > longest)


def without_controls(text: str) -> str:
    """Like `printable`, but at full length, as a path must be."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)
