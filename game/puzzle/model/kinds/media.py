"""The kinds of optic that light runs through: glass and fibres."""

import functools
from collections.abc import Iterable, Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from game.formulas.evaluate import evaluate
from game.formulas.tree import Formula
from game.geometry.shapes.center_line import Stretch, path_stretches, swept_outline
from game.geometry.shapes.extremes import stray_value
from game.geometry.shapes.outline import Floats, Outline, Point
from game.geometry.shapes.pen import ShapeError
from game.geometry.shapes.svg_path import path_outline
from game.geometry.shapes.tube import tube_outline, tube_stretches
from game.optics import materials
from game.optics.media import LEAST_INDEX, MOST_INDEX, NOMINAL_INDEX, Grade, GradedCore
from game.optics.surfaces import INTERFACE, Law, Makeup, Rank, Response, Surface, reflected
from game.puzzle.model.components import Optic
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import (
    MAX_COORDINATE,
    MAX_EDGES,
    Cladding,
    Index,
    Material,
    NonNegative,
    Number,
    Points,
    Positive,
)
from game.puzzle.model.formulas.variables import Variables
from game.puzzle.model.parts import Environment, ShapeRule
from game.puzzle.model.shapes import Shaped

D_LINE = 587.56
"""The wavelength at which an index is quoted."""
_MOST_STRETCHES = 20_000

FormulaInGlass = Annotated[Formula, Variables(("x", "y", "wavelength"))]


class Glass(Shaped, Optic):
    """A closed shape that refracts."""

    kind = "glass"
    purpose = "Bends light: prisms, slabs, balls and lenses"
    shape_rule = ShapeRule.CLOSED
    rank = Rank.GLASS

    index: Index | FormulaInGlass | None = None
    """The index at 587.56 nm; 1.5 unless `material` or `cauchy` is given. A formula in x and y makes graded glass."""
    abbe: Positive | None = None
    """Gives `index` dispersion. The lower, the wider the spectrum."""
    material: Material | None = None
    """A real glass or liquid with its measured dispersion, in place of `index`."""
    cauchy: Annotated[tuple[Number, ...], Field(min_length=1, max_length=8, fail_fast=True)] | None = None
    """The terms A, B, C… of n = A + B/λ² + C/λ⁴…, with λ in µm."""
    absorption: NonNegative | FormulaInGlass = 0
    """Power falls by the factor exp(−absorption × distance). It may be a formula in x and y."""

    @property
    def medium(self) -> materials.Material:
        """For graded glass, only how its index disperses."""
        if self.material:
            return materials.MATERIALS[self.material]
        index = NOMINAL_INDEX if isinstance(self.index, Formula) else self.index or 1.5
        return materials.Cauchy.from_abbe(index, self.abbe) if self.abbe else materials.Cauchy(self.cauchy or (index,))

    @property
    def grade(self) -> Grade | None:
        index, absorption = (each if isinstance(each, Formula) else None for each in (self.index, self.absorption))
        return Grade(index, absorption) if index or absorption else None

    @property
    def frames(self) -> list[tuple[Point, float]]:
        """The origin and angle of each copy. Its formulas go with it."""
        if not (copies := self.copies):
            return [((0, 0), 0)]
        return [((k * copies.step[0], k * copies.step[1]), k * copies.angle) for k in range(copies.count)]

    def index_at(self, x: Floats, y: Floats, wavelength: float = D_LINE) -> Floats:
        """In the shape's own coordinates."""
        with np.errstate(all="ignore"):
            base = float(self.medium.index(np.array([wavelength]))[0])
            if not isinstance(self.index, Formula):
                return np.full(np.shape(x), base)
            return 1 + (_value_at(self.index, wavelength, x, y) - 1) * (base - 1) / (NOMINAL_INDEX - 1)

    def makeup(self) -> Makeup:
        return Makeup(Surface(INTERFACE), self.medium, 0 if isinstance(self.absorption, Formula) else self.absorption)

    @property
    def description(self) -> str:
        if isinstance(self.index, Formula):
            return "graded glass: light curves towards its brighter parts"
        return f"glass of index {self.medium.index(np.array([D_LINE]))[0]:.3g}"

    def faults(self, environment: Environment) -> Iterator[Fault]:
        if self.grade:
            yield from self._grade_faults(environment)
        if isinstance(self.index, Formula) or not (self.cauchy or self.abbe):
            return
        with np.errstate(all="ignore"):
            indices = self.medium.index(environment.wavelengths)
        for row in np.flatnonzero(~((indices >= LEAST_INDEX) & (indices <= MOST_INDEX)))[:1]:
            wavelength = environment.wavelengths[row]
            cause = f"the index would be {indices[row]:.3g} at {wavelength:g} nm, and must be from 0.01 to 100"
            if self.cauchy:
                yield Fault(("cauchy",), cause, "the terms take λ in µm: crown glass is [1.5046, 0.0042]")
            else:
                yield Fault(("abbe",), cause, "raise `abbe`: real glasses lie between 20 and 90")

    def _grade_faults(self, environment: Environment) -> Iterator[Fault]:
        try:
            outline = self.single_outline()
        except ShapeError:  # It is reported with the faults of shapes.
            return
        if not (outline.closed and outline.extent):
            return
        for key, least, most in (("index", LEAST_INDEX, MOST_INDEX), ("absorption", 0, MAX_COORDINATE)):
            if not isinstance(formula := getattr(self, key), Formula):
                continue
            disperses = len(environment.wavelengths) and ("wavelength" in formula.names or self.abbe)
            for color in sorted(set(environment.wavelengths[[0, -1]].tolist())) if disperses else [D_LINE]:
                values = functools.partial(self.index_at, wavelength=color)
                if key == "absorption":
                    values = functools.partial(_value_at, formula, color)
                if stray := stray_value(values, outline, least, most):
                    amount = "has no value" if np.isnan(stray.value) else f"is {stray.value:.3g}"
                    place = f"x = {stray.x:.4g}, y = {stray.y:.4g}" + f" and {color:g} nm" * bool(disperses)
                    cause = f"the {key} {amount} at {place}, inside the shape, and must be from {least:g} to {most:g}"
                    advice = "x and y are the shape's own, before `at` and `angle`; `min` and `max` can bound it"
                    yield Fault((key,), cause, advice, tuple(self.shape_keys))
                    break


def grade_of(optic: Optic) -> Grade | None:
    return optic.grade if isinstance(optic, Glass | Fiber) else None


def varies_around_origin(part: object) -> bool:
    """Whether it is graded glass that turning changes, even if its outline is round."""
    if not (isinstance(part, Glass) and (grade := part.grade)):
        return False
    if part.copies or (part.part_of and part.at != (0, 0)):
        return True
    rings = np.outer(np.linspace(0.02, 0.5, 25) * part.single_outline().extent, np.exp(1j * np.arange(64)))
    formulas = filter(None, (grade.index, grade.absorption))
    return any((np.ptp(_value_at(each, D_LINE, rings.real, rings.imag), axis=1) > 1e-9).any() for each in formulas)


def _value_at(formula: Formula, wavelength: float, x: Floats, y: Floats) -> Floats:
    return evaluate(formula, {"x": x, "y": y, "wavelength": wavelength})


@functools.lru_cache(maxsize=64)
def _curved_center(path: str, width: float, bend: float) -> tuple[Stretch, ...]:
    return tuple(path_stretches(_center_outline(path), width, bend, _MOST_STRETCHES))


@functools.lru_cache(maxsize=64)
def _center_outline(path: str) -> Outline:
    return path_outline(path, _MOST_STRETCHES, MAX_COORDINATE)


class Fiber(Optic):
    """A light guide with flat, open ends."""

    kind = "fiber"
    purpose = "Leads light round corners"
    shape_rule = ShapeRule.CENTER_LINE
    rank = Rank.GLASS

    line: Points | None = None
    """Its centre line."""
    path: str | None = None
    """A curved centre line as SVG path text, in place of `line`."""
    width: Positive | Annotated[tuple[Positive, ...], Field(fail_fast=True, max_length=MAX_EDGES)]
    """One width, or one for each point of `line`."""
    bend: NonNegative = 0
    """The radius at the line's corners."""
    core: Index | None = None
    """The index of the core: 1.5, or 1 in a light pipe."""
    material: Material | None = None
    """A real glass or liquid for the core, in place of `core`."""
    cladding: Cladding | None = None
    """The index around the core, or "mirror" for a light pipe. Left out, the fibre is bare glass."""
    profile: Annotated[float, Field(strict=True, ge=1, le=100)] | None = None
    """Grades the core: n² falls from the centre line to the cladding as this power of the distance. 2 is usual."""
    absorption: NonNegative = 0
    """Power falls by the factor exp(−absorption × distance)."""

    @property
    def widths(self) -> tuple[float, ...]:
        """The width at each point."""
        return self.width if isinstance(self.width, tuple) else (self.width,) * (len(self.line or ()) or 2)

    @property
    def core_index(self) -> float:
        """On the centre line, at 587.56 nm."""
        if self.material:
            return float(self.medium.index(np.array([D_LINE]))[0])
        return self.core or (1.0 if self.cladding == "mirror" else 1.5)

    @property
    def medium(self) -> materials.Material:
        return materials.MATERIALS[self.material] if self.material else materials.Cauchy((self.core_index,))

    @property
    def grade(self) -> Grade | None:
        if not (self.profile and isinstance(self.cladding, float)):
            return None
        return Grade(
            core=GradedCore(self.stretches(), self.widths[-1] / 2, self.core_index, self.cladding, self.profile)
        )

    @property
    def edge_count(self) -> int:
        if self.line is None:
            return 2 * len(self.stretches()) + 2
        return 2 * len(self.line) + (2 * max(len(self.line) - 2, 0) if self.bend else 0)

    def center_outline(self) -> Outline:
        """Its centre line as typed, before `bend`."""
        if self.line is not None:
            return Outline.through(self.line, closed=False)
        if self.path is None:
            raise ShapeError("it has no centre line")
        return _center_outline(self.path)

    def stretches(self) -> tuple[Stretch, ...]:
        if self.path is not None and self.line is None:
            return _curved_center(self.path, max(self.widths, default=1), self.bend)
        return tuple(tube_stretches(self.line, self.widths, self.bend)) if self.line else ()

    def outline(self) -> Outline:
        if self.line is None:
            return swept_outline(self.stretches())
        return tube_outline(self.line, self.widths, self.bend)

    def makeup(self) -> Makeup:
        surface = Surface(INTERFACE)
        if self.cladding == "mirror":
            surface = Surface(Response(Rank.MIRROR, (reflected(1),)))
        elif self.cladding:
            surface = Surface(
                Response(Rank.CLADDING), Response(Rank.CLADDING, (reflected(1, Law.FRESNEL, self.cladding),))
            )
        return Makeup(surface, self.medium, self.absorption)

    @property
    def description(self) -> str:
        return "graded fibre" if self.profile else "fibre"

    def faults(self, environment: Environment) -> Iterable[Fault]:
        if self.profile and not isinstance(self.cladding, float):
            cause = "a graded core needs the index of its cladding"
            yield Fault(("profile",), cause, "write `cladding = 1.45`, say", ("cladding",))
