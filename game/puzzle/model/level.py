"""A level: everything that its file says, frozen."""

import functools
import weakref
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Self, TypeVar, get_args

import numpy as np
from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, ValidationInfo, model_validator

from game.notebook import svg_of
from game.puzzle.model.annotations import AngleMark, Annotation, Arrow, Label, Protractor, Ruler
from game.puzzle.model.board import Board
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import UNCHECKED, WHOLE, Count, Flag, Point, Positive, Share, Table, Tables
from game.puzzle.model.formulas.names import Definition
from game.puzzle.model.formulas.resolve import Formulas, resolve
from game.puzzle.model.kinds.media import Fiber, Glass
from game.puzzle.model.kinds.ray_optics import Filter, Lens, Mirror, Splitter, Wall
from game.puzzle.model.kinds.wave_optics import Diffuser, Grating, Polarizer, Waveplate
from game.puzzle.model.parts import Detector, Environment, Part, Zone
from game.puzzle.model.receivers import Gem, Receiver, Switch, Target
from game.puzzle.model.state import Solution
from game.puzzle.model.validation.keys import key_faults
from game.puzzle.model.validation.limits import limit_fault
from game.puzzle.model.validation.references import reference_faults
from game.puzzle.model.validation.shapes import shape_faults

FORMAT = 1


class Prediction(Table):
    """Hides the beam until the player fires, and counts the shots."""

    guide: Count = 1
    """How many legs of the beam show before firing."""


def _refusal(fault: Fault) -> ValueError:
    return ValueError(f"{'.'.join(map(str, fault.path))}: {fault.cause}")


class Level(Table):
    """A Beamwright level. The origin is at the bottom left, angles are degrees anticlockwise, wavelengths nm."""

    format: Annotated[int, Field(strict=True, ge=1, le=FORMAT), WHOLE] = FORMAT
    """The version of the level format."""
    name: str = ""
    """Shown to the player. Left out, it is the file's name."""
    brief: str = ""
    """One line that is shown during play."""
    hint: str = ""
    """The idea, in a sentence."""
    lesson: str = ""
    """A sentence on the optics, shown after the win."""
    par: Count | None = None
    """The pieces, or in a prediction level the shots, that earn the second star."""
    size: tuple[Positive, Positive] = (16, 9)
    """The field's width and height. Light that reaches its border has escaped."""
    view: tuple[Point, Point] | None = None
    """Two opposite corners of what shows when it opens, and in its pictures. Left out, the whole field."""
    max_bounces: Count = 1000
    """Surfaces that one path may reflect from or pass."""
    min_power: Share = 1e-4
    """A branch with no more than this share of its ray's starting power is cut."""
    fresnel: Flag = True
    """With false, glass transmits everything that it does not reflect totally."""
    challenge: Flag = False
    """It is meant to be hard, and is held to the gates for depth."""
    let: dict[str, Definition] = Field(default_factory=dict)
    """Names for numbers and formulas, which any formula can use. One with a `range` is a slider."""
    prediction: Prediction | None = None
    board: Board | None = None

    laser: Tables[Laser] = ()
    mirror: Tables[Mirror] = ()
    wall: Tables[Wall] = ()
    splitter: Tables[Splitter] = ()
    filter: Tables[Filter] = ()
    polarizer: Tables[Polarizer] = ()
    waveplate: Tables[Waveplate] = ()
    grating: Tables[Grating] = ()
    diffuser: Tables[Diffuser] = ()
    lens: Tables[Lens] = ()
    glass: Tables[Glass] = ()
    fiber: Tables[Fiber] = ()
    target: Tables[Target] = ()
    gem: Tables[Gem] = ()
    switch: Tables[Switch] = ()
    detector: Tables[Detector] = ()
    zone: Tables[Zone] = ()
    label: Tables[Label] = ()
    arrow: Tables[Arrow] = ()
    ruler: Tables[Ruler] = ()
    angle_mark: Tables[AngleMark] = ()
    protractor: Tables[Protractor] = ()

    solution: Solution | None = None
    meta: dict[str, Any] = Field(default_factory=dict)
    """Anything at all: the game does not read it."""

    _formulas: Formulas = PrivateAttr(default_factory=Formulas)

    @model_validator(mode="wrap")
    @classmethod
    def _resolve_formulas(cls, data: Any, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        """The caller of `unchecked` does this itself, to report every fault."""
        if info.context is UNCHECKED or not isinstance(data, dict):
            return validate(data)
        resolved = resolve(cls, data)
        if resolved.faults:
            raise _refusal(resolved.faults[0])
        return validate(resolved.data).written_with(resolved.formulas)

    @model_validator(mode="after")
    def _name_parts_and_check(self, info: ValidationInfo) -> Self:
        taken = {part.id for part in self.parts}
        for kind, parts in self.tables.items():
            named = tuple(part.with_generated_id(number, taken) for number, part in enumerate(parts, 1))
            object.__setattr__(self, kind, named)  # as a frozen dataclass does while it is being built
        if info.context is not UNCHECKED and (fault := next(self.faults(), None)):
            raise _refusal(fault)
        return self

    def written_with(self, formulas: Formulas) -> Self:
        """Records the formulas that gave its numbers, as the last step of building it."""
        self._formulas = formulas
        return self

    @property
    def formulas(self) -> Formulas:
        return self._formulas

    def _repr_svg_(self) -> str:
        return svg_of(self)

    def faults(self) -> Iterator[Fault]:
        """Everything that is wrong with it. A level with no fault can be traced."""
        tables, environment = self.tables, self.environment
        if past_limit := limit_fault(self.size, tables):
            yield past_limit
            return
        for kind, parts in tables.items():
            for index, part in enumerate(parts):
                for fault in (*key_faults(part, environment), *shape_faults(part)):
                    yield fault.under(kind, index)
        yield from self.view_faults()
        if self.board:
            yield from (fault.under("board") for fault in self.board.faults(self.size))
        yield from reference_faults(tables, self.solution)

    def view_faults(self) -> Iterator[Fault]:
        if self.view is None:
            return
        low, high = np.sort(self.view, axis=0)
        if min(high - low) <= 1e-9 * max(self.size):
            yield Fault(("view",), "the view has no area", "give two opposite corners, as in [[2, 1], [10, 5.5]]")
        elif min(high) <= 0 or max(low - self.size) >= 0:
            suggestion = "the field runs from [0, 0] to [{:g}, {:g}]".format(*self.size)
            yield Fault(("view",), "the view lies outside the field", suggestion, ("size",))

    @property
    def environment(self) -> Environment:
        return Environment(self.size, np.array(sorted(set(self.wavelengths)), float))

    @property
    def wavelengths(self) -> list[float]:
        """What each laser emits, laser by laser and with repeats."""
        return [wavelength for laser in self.laser for wavelength in laser.wavelengths]

    @property
    def tables(self) -> dict[str, tuple[Part, ...]]:
        """The parts by kind."""
        return {kind: getattr(self, kind) for kind in PART_TYPES}

    @property
    def parts(self) -> tuple[Part, ...]:
        """Everything that has an id, kind by kind and in file order."""
        return tuple(part for kind in PART_TYPES for part in getattr(self, kind))

    @property
    def optics(self) -> tuple[Optic, ...]:
        """Scenery, pivots and the tray's pieces, in the order of `OPTIC_TYPES` and then of the file."""
        return tuple(optic for kind in OPTIC_TYPES for optic in getattr(self, kind))

    @property
    def receivers(self) -> tuple[Receiver, ...]:
        """The targets, then the gems."""
        return *self.target, *self.gem

    @property
    def discs(self) -> tuple[Receiver, ...]:
        """The targets, the gems, then the switches."""
        return *self.target, *self.gem, *self.switch

    @property
    def annotations(self) -> tuple[Annotation, ...]:
        """In the order of drawing."""
        return *self.protractor, *self.ruler, *self.angle_mark, *self.arrow, *self.label

    @property
    def pieces(self) -> tuple[Component, ...]:
        """What the tray holds: optics, then lasers."""
        components: tuple[Component, ...] = (*self.optics, *self.laser)
        return tuple(component for component in components if component.tray)

    @property
    def mounted_lasers(self) -> tuple[Laser, ...]:
        """Those that are not in the tray."""
        return tuple(laser for laser in self.laser if not laser.tray)

    @property
    def pivots(self) -> tuple[Optic, ...]:
        """The optics that stay in place and turn."""
        return tuple(optic for optic in self.optics if optic.is_pivot)


PART_TYPES: dict[str, type[Part]] = {
    kind: item
    for kind, field in Level.model_fields.items()
    for item in get_args(field.annotation)
    if isinstance(item, type) and issubclass(item, Part)
}
"""The class of each `[[table]]`, by its name."""

ANNOTATION_KINDS = tuple(kind for kind, part in PART_TYPES.items() if issubclass(part, Annotation))

_OPTICS = [part for part in PART_TYPES.values() if issubclass(part, Optic)]
OPTIC_TYPES: dict[str, type[Optic]] = {optic.kind: optic for optic in sorted(_OPTICS, key=lambda optic: optic.rank)}
"""The kinds of optic, from the lowest rank."""


T = TypeVar("T")


def per_level(derive: Callable[[Level], T]) -> Callable[[Level], T]:
    """Remember a function's result for as long as the level lives. The result must not refer to the level.

    Levels are told apart by identity, because hashing one would cost as much as most of what is remembered.
    """
    results: dict[int, T] = {}

    @functools.wraps(derive)
    def remembered(level: Level) -> T:
        key = id(level)
        if key not in results:
            results[key] = derive(level)
            weakref.finalize(level, results.pop, key, None)
        return results[key]

    return remembered
