"""Parses TOML with error recovery: it names common typos and corrects each, so that one pass reports them all."""

import datetime
import re
from typing import Any, NamedTuple

import tomli

from game.files.disk import SAVE_AS_UTF8
from game.files.problems import MOST_PROBLEMS, LevelError, Problem

UNREADABLE = datetime.date.min
"""A placeholder in the data for a value whose syntax error has already been reported."""

# Each error costs up to three more parses, so a long file gets fewer of them.
_REPARSED_CHARACTERS = 400_000


class _Typo(NamedTuple):
    """A common syntax mistake, and the regex substitution that corrects it."""

    pattern: str
    replacement: str
    cause: str


_NUMBER = r"[-+]?\d[\d.]*+"
_PAIR_KEY = "(?:at|aim|center|centre|size|step|radii|band|turn)"
_WORD = r"(?!(?:true|false|inf|nan)\b)(?=[^\W\d])"
_QUOTES = "text goes in quotes"
_BRACKETS = "a pair of numbers goes in square brackets"
_DECIMAL_COMMA = "a decimal comma is not read: numbers take a point"
_TYPOS = (
    _Typo(r"^\s*+```.*", "", "this is a Markdown fence, copied along with the level"),
    _Typo(r"[“”„«»‘]|’(?!\w)", '"', "curly quotes are not read as quotes: text goes in straight ones"),
    _Typo("[\u00a0\u2000-\u200a\u202f\u3000]", " ", "it has a no-break space or another special space"),
    _Typo("[\u200b-\u200f\u2060\ufeff]", "", "it has an invisible character"),
    _Typo(r"[−–—](?=[\d.])", "-", "a minus sign must be the plain hyphen (-)"),
    _Typo(r"^(\s*+)(//|;|--)", r"\1#", "a comment starts with #"),
    _Typo(r"^(\s*+[\w-]++)\s*+(:|==|\s(?=[\d\[\"{]))\s*+", r"\1 = ", "a key and its value are joined by ="),
    _Typo(r"\b(True|TRUE)\b", "true", "`true` is written in lower case"),
    _Typo(r"\b(False|FALSE)\b", "false", "`false` is written in lower case"),
    # Before the typos of numbers, which would change the text while it has no quotes.
    _Typo(rf"^(\s*+[\w.-]++\s*+=\s*+){_WORD}([^\"#\n]*[^\"#\s,;])", r'\1"\2"', _QUOTES),
    _Typo(rf"(=\s*+){_WORD}([\w-]++)(?=\s*+[,}}])", r'\1"\2"', _QUOTES),
    _Typo(rf"(\b{_PAIR_KEY}\s*+=\s*+)({_NUMBER}), *+({_NUMBER})(?!,\d)", r"\1[\2, \3]", _BRACKETS),
    _Typo(r"(=\s*+[-+]?\d++),(\d++)", r"\1.\2", _DECIMAL_COMMA),
    # In a list, a comma is a decimal one only beside a semicolon, or before a zero where other commas have spaces.
    _Typo(r"(, ++[-+]?\d++),(0\d++)", r"\1.\2", _DECIMAL_COMMA),
    _Typo(r"(\[[-+]?\d++),(0\d++)(?=, )", r"\1.\2", _DECIMAL_COMMA),
    _Typo(r"(\d),(\d++)(?=\s*+;\s*+[-+]?\d)", r"\1.\2", _DECIMAL_COMMA),
    _Typo(r"(;\s*+[-+]?\d++),(\d++)(?=\s*+[\])])", r"\1.\2", _DECIMAL_COMMA),
    _Typo(r"(?<![\w.])\.(?=\d)", "0.", "a number needs a digit before its point"),
    _Typo(r"(?<=\d)\.(?!\d)", ".0", "a number needs a digit after its point"),
    _Typo(r"(?<![\w.])(?<![eE][-+])0+(?=\d)", "", "a number cannot start with an extra zero"),
    _Typo(r"(?<=\d) ?(°|º|deg(rees)?\b|nm\b)", "", "a number takes no unit"),
    _Typo(r"(?<=\d) ?%", "e-2", "a share is a number from 0 to 1, not a percentage"),
    _Typo(r"\(([^()\"]*+)\)", r"[\1]", _BRACKETS),
    _Typo(rf"=\s*+({_NUMBER}, *+{_NUMBER})\s*+$", r"= [\1]", _BRACKETS),
    _Typo(r"(?<=[\d\]}])( *+;\s*+| ++)(?=-?\d|[\[{])", ", ", "the items of a list are separated by commas"),
    _Typo(r"[,;]\s*+\Z", "", "nothing may follow the value"),
)
_TEXT_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|#.*""")
# The start of a statement: any line but a blank one, a comment, or the continuation of a list.
_STATEMENT = re.compile(r"\s*+(\[++\s*+[^\W\d]|[^\s#\[\]{}\d\"'+.,-]|--)")
_KEY = re.compile(r"\s*+([A-Za-z0-9_-]++)\s*+=")
_ERROR_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
# The parser takes quadratic time and memory over a key of many dotted parts. A compact path has many dots too.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DOTTED = rf"(?:{_KEY_PART}[ \t]*+\.[ \t]*+)"
_DEEP_KEY = re.compile(rf"[\n\[{{,][ \t]*+{_DOTTED}{{64}}(?:{_DOTTED}{{10000}}|{_DOTTED}*+{_KEY_PART}[ \t]*+[=\]])")


class ParsedToml(NamedTuple):
    data: dict[str, Any]
    text: str
    """The text that `data` came from: the file's, line for line, with its typos corrected."""
    problems: list[Problem]


def parse_toml(text: str, name: str) -> ParsedToml:
    """Lines must end in LF. Raises `LevelError` if the text cannot be repaired enough to parse."""
    if "\0" in text:
        raise LevelError.about(name, "the file is not UTF-8 text", SAVE_AS_UTF8, line=1)
    if text.lstrip().startswith("{"):
        raise LevelError.about(name, "this is JSON, and a level is TOML", "`beamwright import` converts scenes", line=1)
    if deep := _DEEP_KEY.search("\n" + text):
        raise LevelError.about(name, "a key is nested too deeply", line=text.count("\n", 0, deep.end() - 1) + 1)
    problems: list[Problem] = []
    for _ in range(min(MOST_PROBLEMS, 1 + _REPARSED_CHARACTERS // (len(text) + 1))):
        try:
            return ParsedToml(tomli.loads(text), text, problems)
        except tomli.TOMLDecodeError as error:
            lines = text.split("\n")
            found, repaired = _diagnose(lines, str(error), name, len(text) < _REPARSED_CHARACTERS)
        except RecursionError:
            line = _line_of(r"(?:[\[{][^\[\]{}]*+){50}", text)
            found, repaired = [Problem(name, line, "", "it is nested too deeply")], False
        except ValueError:
            found, repaired = [Problem(name, _line_of(r"[\d_]{1000}", text), "", "a number is too long")], False
        problems += found
        if not repaired or len(problems) >= MOST_PROBLEMS:
            break
        text = "\n".join(lines)
    raise LevelError(problems[:MOST_PROBLEMS])


def _line_of(pattern: str, text: str) -> int:
    found = re.search(pattern, text)
    return text.count("\n", 0, found.start() if found else 0) + 1


def _diagnose(lines: list[str], message: str, name: str, thorough: bool) -> tuple[list[Problem], bool]:
    """The problems behind the parser's message, and whether `lines` was repaired in place so that parsing can go on."""
    place = _ERROR_POSITION.search(message)
    row = int(place[1]) - 1 if place and place[1] else len(lines) - 1
    message = _ERROR_POSITION.sub("", message)
    first = _statement_start(lines, row) if thorough else row
    stop = next((n for n in range(first + 1, len(lines)) if _STATEMENT.match(lines[n])), len(lines))
    typed = lines[first:stop]
    statement = "\n".join(typed)
    row = row if row < stop and lines[row].strip() else first

    def problem(cause: str, suggestion: str = "", at: int = row) -> list[Problem]:
        return [Problem(name, at + 1, typed[at - first], cause, suggestion)]

    key = _KEY.match(statement)
    if message.startswith("Cannot"):
        if not key:
            return problem("this table is given twice", "tables that repeat take double brackets: [[mirror]]"), False
        lines[first:stop] = [""] * len(typed)
        return problem(f"`{key[1]}` is given twice in one table", "remove one, or start a new [[table]] above"), True
    if len(statement) < 10_000 and (typos := _correct_typos(typed)):
        causes, lines[first:stop] = typos
        found = []
        for at, line_causes in enumerate(causes, first):
            if line_causes:
                repaired = lines[at].strip()
                found += problem("; ".join(line_causes), f"write `{repaired}`" if repaired else "remove the line", at)
        return found, True
    lines[first:stop] = [f"{key[1]} = {UNREADABLE}" if key else "", *[""] * (len(typed) - 1)]
    if unpaired := _unpaired(statement):
        return problem(unpaired, at=first), bool(key)
    cause = f"this is not valid TOML: {message[0].lower()}{message[1:]}"
    return problem(cause, "a line is `key = value`, `[[table]]` or a `# comment`"), "[" not in statement or bool(key)


def _statement_start(lines: list[str], row: int) -> int:
    """Where the statement that broke begins. An unclosed bracket is only noticed in the next one."""
    starts = [n for n in range(row, -1, -1) if _STATEMENT.match(lines[n])]
    return next((n for n in starts[:3] if _parses(lines[:n])), row)


def _correct_typos(lines: list[str]) -> tuple[list[list[str]], list[str]] | None:
    """The typos on each line of a statement, and its lines without them."""
    causes: list[list[str]] = [[] for _ in lines]
    for typo in _TYPOS:
        repaired = [_corrected(typo, line) for line in lines]
        if repaired != lines:
            for before, after, line_causes in zip(lines, repaired, causes, strict=True):
                if before != after and typo.cause not in line_causes:
                    line_causes.append(typo.cause)
            lines = repaired
            if _parses(lines):
                return causes, lines
    return None


def _corrected(typo: _Typo, line: str) -> str:
    """The line with one typo corrected. Quoted text and comments stay as typed."""
    kept = {n for found in _TEXT_OR_COMMENT.finditer(line) for n in range(found.start() + 1, found.end())}
    return re.sub(
        typo.pattern, lambda found: found[0] if found.start() in kept else found.expand(typo.replacement), line
    )


def _unpaired(statement: str) -> str:
    bare = re.sub(r""""[^"\n]*+"|'[^'\n]*+'|#.*""", "", statement)
    if '"' in bare:
        return "a quote is opened and never closed"
    for opening, closing in ("[]", "{}"):
        if surplus := bare.count(opening) - bare.count(closing):
            return f"a `{opening}` is never closed" if surplus > 0 else f"there is a `{closing}` too many"
    return ""


def _parses(lines: list[str]) -> bool:
    try:
        tomli.loads("\n".join(lines))
    except (ValueError, RecursionError):
        return False
    return True
