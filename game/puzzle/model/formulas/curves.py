"""The outline of a curve that is given by two formulas in `t`."""

import functools
from typing import NamedTuple

import numpy as np

from game.formulas.evaluate import evaluate_with_slope, value_of
from game.formulas.tree import Formula, FormulaError
from game.geometry.shapes.curve_fitting import NoValueError, Points, fit_curve
from game.geometry.shapes.outline import Floats, Outline
from game.geometry.shapes.pen import ShapeError
from game.puzzle.model.fields import MAX_COORDINATE

MAX_CURVES = 1000
MAX_CURVE_WORK = 200_000_000
"""For all of a level's curves: about two seconds' worth."""
TOO_MUCH_WORK = f"the level is past the limit of {MAX_CURVE_WORK:,} operations for fitting its curves"
MAX_CURVE_EDGES = 20_000
_CALL_WORK = 500
"""A call of numpy costs about as much as this many points."""


class FittedCurve(NamedTuple):
    outline: Outline | ShapeError
    """A failure is remembered too, because it can take the longest."""
    work: int
    """The operations of its formulas, over all the points that the fit looked at."""


@functools.lru_cache(maxsize=MAX_CURVES)
def fitted_curve(x: Formula, y: Formula, t: tuple[float, float], tolerance: float | None, closed: bool) -> FittedCurve:
    work = 0

    def parametric(at: Floats) -> tuple[Points, Points]:
        nonlocal work
        work += (at.size + _CALL_WORK) * (x.size + y.size)
        if work > MAX_CURVE_WORK:
            raise ShapeError(TOO_MUCH_WORK)
        values = np.stack([evaluate_with_slope(each, {"t": at}, "t") for each in (x, y)], axis=-1)
        points, velocities = values.view(complex)[..., 0]
        return points, velocities

    try:
        outline = fit_curve(
            parametric, t, tolerance=tolerance, closed=closed, most_edges=MAX_CURVE_EDGES, largest=MAX_COORDINATE
        )
    except ShapeError as error:
        return FittedCurve(_explained(error, x, y).with_traceback(None), work)
    return FittedCurve(outline, work)


def _explained(error: ShapeError, x: Formula, y: Formula) -> ShapeError:
    if isinstance(error, NoValueError):
        for key, formula in (("x", x), ("y", y)):
            try:
                value_of(formula, {"t": error.t})
            except FormulaError as why:
                return ShapeError(f"{error}: in `{key}`, {why.cause}", error.suggestion)
    return error
