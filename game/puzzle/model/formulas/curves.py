"""The outline of a curve that is given by two formulas in `t`."""

import functools

import numpy as np

from game.formulas.evaluate import evaluate_with_slope, value_of
from game.formulas.tree import Formula, FormulaError
from game.geometry.shapes.curve_fitting import NoValueError, Points, fit_curve
from game.geometry.shapes.outline import Floats, Outline
from game.geometry.shapes.pen import ShapeError
from game.puzzle.model.fields import MAX_COORDINATE
from game.puzzle.model.formulas.variables import MAX_CURVES

MAX_CURVE_EDGES = 20_000
MAX_CURVE_WORK = 100_000_000
"""Operations of its formulas, over all the points that the fit looks at: about a second's worth."""
_CALL_WORK = 500
"""A call of numpy costs about as much as this many points."""


def curve_outline(x: Formula, y: Formula, t: tuple[float, float], tolerance: float | None, closed: bool) -> Outline:
    """Raises `ShapeError`."""
    fitted = _fitted(x, y, t, tolerance, closed)
    if isinstance(fitted, ShapeError):
        raise fitted.with_traceback(None)
    return fitted


@functools.lru_cache(maxsize=MAX_CURVES)
def _fitted(
    x: Formula, y: Formula, t: tuple[float, float], tolerance: float | None, closed: bool
) -> Outline | ShapeError:
    """A failure is remembered too, because it can take the longest."""
    work = 0

    def parametric(at: Floats) -> tuple[Points, Points]:
        nonlocal work
        work += (at.size + _CALL_WORK) * (x.size + y.size)
        if work > MAX_CURVE_WORK:
            cause = f"fitting the curve is past the limit of {MAX_CURVE_WORK:,} operations"
            error = ShapeError(cause, "raise its `tolerance`, or cut it into several curves")
            error.edges = MAX_CURVE_EDGES
            raise error
        values = np.stack([evaluate_with_slope(each, {"t": at}, "t") for each in (x, y)], axis=-1)
        points, velocities = values.view(complex)[..., 0]
        return points, velocities

    try:
        return fit_curve(
            parametric, t, tolerance=tolerance, closed=closed, most_edges=MAX_CURVE_EDGES, largest=MAX_COORDINATE
        )
    except NoValueError as error:
        for key, formula in (("x", x), ("y", y)):
            try:
                value_of(formula, {"t": error.t})
            except FormulaError as why:
                return ShapeError(f"{error}: in `{key}`, {why.cause}", error.suggestion)
        return error
    except ShapeError as error:
        return error.with_traceback(None)
