"""What glass is made of where several overlap: the simulator multiplies their indices and adds their absorption."""

from functools import reduce
from typing import Any

import numpy as np

MEDIUM_KEYS = ("cauchy", "index", "absorption")
"""A uniform glass has `cauchy`, and a graded one a formula as its `index`."""

_MOST_TERMS = 8


def product_medium(media: list[dict[str, Any]]) -> dict[str, Any]:
    uniform = (medium["cauchy"] for medium in media if "cauchy" in medium)
    product = reduce(lambda terms, more: np.convolve(terms, more)[:_MOST_TERMS], uniform, np.ones(1))
    terms = [float(f"{term:.14g}") for term in product]
    if graded := [medium["index"] for medium in media if "index" in medium]:
        keys: dict[str, Any] = {"index": _joined(" * ", graded + ([] if terms == [1] else [_cauchy_formula(terms)]))}
    else:
        keys = {"cauchy": terms} if len(terms) > 1 else {"index": terms[0]}
    if losses := [medium["absorption"] for medium in media if "absorption" in medium]:
        is_graded = any(isinstance(loss, str) for loss in losses)
        keys["absorption"] = _joined(" + ", list(map(str, losses))) if is_graded else sum(losses)
    return keys


def _cauchy_formula(terms: list[float]) -> str:
    return " + ".join([repr(terms[0]), *(f"{b!r} * (1000 / wavelength)^{2 * k}" for k, b in enumerate(terms[1:], 1))])


def _joined(sign: str, formulas: list[str]) -> str:
    return sign.join(f"({formula})" for formula in formulas) if formulas[1:] else formulas[0]
