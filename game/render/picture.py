"""The input of the renderer: everything that one frame shows of the bench."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from game.geometry.shapes.outline import Point
from game.puzzle.model.bodies import Body
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, Placement, Setting, State
from game.puzzle.rules.run import Run
from game.puzzle.rules.verdict import disc_progress

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

Handle = str | int
"""A laser or pivot by its id, or a placed piece by its index in the state."""


class Shading(StrEnum):
    FLAT = "flat"
    GOURAUD = "gouraud"
    PER_PIXEL = "per-pixel"


@dataclass(frozen=True)
class Study:
    """How study mode wants solids drawn. The defaults are those of play."""

    shading: Shading = Shading.PER_PIXEL
    tessellation: int = 4
    """How often a sphere's octahedron is subdivided, from 0 to 5."""
    ray_traced: bool = False
    """Spheres are exact, in place of their triangles."""
    normals: bool = False
    """Surfaces take their colour from their normal."""


class PulseFrame(NamedTuple):
    time: float
    """Since the pulse left the lasers, in the level's time."""
    strength: float
    """From 0 to 1, as it fades in and out."""


@dataclass(frozen=True, eq=False)
class Picture:
    """The renderer keeps its caches for as long as `level` and `light` are the same objects."""

    level: Level
    state: State = field(default_factory=State)
    light: Light | None = None
    fills: Mapping[str, float] = field(default_factory=dict)
    """How full each target, gem and switch is, from 0 to 1."""
    met: frozenset[str] = frozenset()
    """The targets, sensors and gems that are satisfied."""
    on: Setting = AT_REST
    """The switches that are on in the step that `light` shows."""
    previous: Setting = AT_REST
    transition: float = 1
    """From 0 to 1: how far doors and moving parts have come from the `previous` setting."""
    echoes: tuple[Light, ...] = ()
    """The light of earlier steps, which is drawn faintly."""
    hovered: Handle | None = None
    held: Handle | None = None
    illegal: bool = False
    """What is held may not be dropped where it is."""
    ghosts: tuple[Placement | Body, ...] = ()
    """Hints. A placement may name a laser or a pivot as its piece."""
    region: tuple[Point, float] | None = None
    """A hint: the centre and radius of a disc."""
    legs: int | None = None
    """Only this many legs of each path show."""
    guide: bool = False
    """The light is a prediction level's dotted guide, and lights nothing."""
    travelled: float | None = None
    """Light shows only this far along each path."""
    pulse: PulseFrame | None = None
    won: float | None = None
    """Seconds since the win, which shatters the crystals."""
    study: Study = Study()
    virtual_rays: bool = False
    """Diverging rays are extended backwards, and images are marked."""

    @classmethod
    def of(cls, level: Level, state: State, light: Light, on: Setting = AT_REST) -> Picture:
        """One step at rest, with its targets and switches as its own light leaves them."""
        return cls.after(level, state, light, Run((on,), (light.readings,), 0))

    @classmethod
    def after(cls, level: Level, state: State, light: Light, run: Run) -> Picture:
        """The last step of a run, whose light this is. Latches remember the steps before."""
        on, (fills, met) = run.steps[-1], disc_progress(level, state, run)
        return cls(level, state, light, fills, met, on, on)
