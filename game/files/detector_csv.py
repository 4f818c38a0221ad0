"""What a level's detectors read, as CSV for spreadsheets and scripts."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from game.puzzle.simulate.result import Result
    from game.puzzle.simulate.summary import Summary

_Columns = Mapping[str, ArrayLike]
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?"
# Formulas, numbers, times and most dates start with something other than a letter.
_NOT_TEXT = re.compile(rf"[\W\d]|(true|false|nan|na|null|none|inf|infinity)\s*$|{_MONTH}[\W_]*\d", re.IGNORECASE)


def detector_csv(result: "Summary", table: str) -> bytes:
    """`table` is "hits", "profile", "spectrum" or "arrivals". The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for number, name in enumerate(result.detectors):
        columns, cell = _TABLES[table](result, name), as_text(name)
        if not number:
            writer.writerow(["detector", *columns])
        rows = zip(*(np.asarray(column).tolist() for column in columns.values()), strict=True)
        writer.writerows((cell, *row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """With an apostrophe before it, if a spreadsheet would take it for anything but text."""
    return f"'{name}" if _NOT_TEXT.match(name) else name


def _hits(result: "Result", name: str) -> _Columns:
    hits = result.hits[name]
    measures = {key: getattr(hits, key) for key in ("along", "angle", "time", "power", "wavelength", "leg")}
    return {"x": hits.at[:, 0], "y": hits.at[:, 1], **measures, "ray": result.ray[hits.leg]}


def _profile(result: "Summary", name: str) -> _Columns:
    profile = result.detectors[name]
    return {"from": profile.edges[:-1], "to": profile.edges[1:], "power": profile.bins}


def _spectrum(result: "Summary", name: str) -> _Columns:
    profile = result.detectors[name]
    return {"wavelength": profile.wavelengths, "power": profile.spectrum}


def _arrivals(result: "Result", name: str) -> _Columns:
    arrivals = result.arrivals[name]
    edges = np.linspace(arrivals.first, arrivals.last, len(arrivals.bins) + 1)
    return {"from": edges[:-1], "to": edges[1:], "power": arrivals.bins}


_TABLES: dict[str, Callable[[Any, str], _Columns]] = {
    "hits": _hits,
    "profile": _profile,
    "spectrum": _spectrum,
    "arrivals": _arrivals,
}
