"""A run of a machine: the settings that its switches go through from rest, until one comes again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Reading
from game.puzzle.model.state import AT_REST, Setting

MAX_STEPS = 256
ON_PAPER = 1 - 1e-9
"""Power this near a limit is at it. A sum of ten million legs is rounded by less: 1e7 × 2^-53."""

Readings = Mapping[str, Reading]
"""For each target, gem and switch, by id."""


@dataclass(frozen=True)
class Run:
    steps: tuple[Setting, ...]
    """The switches that are on in each step. A level with no switches has one step."""
    readings: tuple[Readings, ...]
    loop_start: int | None
    """The step that would come after the last. None if the run was cut."""

    @classmethod
    def still(cls, readings: Readings) -> "Run":
        """One step that repeats."""
        return cls((AT_REST,), (readings,), 0)

    def until(self, step: int) -> "Run":
        """As if it settled at this step, so that latches remember only what came before."""
        return Run(self.steps[: step + 1], self.readings[: step + 1], step)

    @property
    def settled(self) -> bool:
        return self.loop_start == len(self.steps) - 1

    @property
    def loop(self) -> range:
        """The steps that repeat for ever. For a run that was cut, its last."""
        return range(len(self.steps) - 1 if self.loop_start is None else self.loop_start, len(self.steps))


def run_from_rest(level: Level, read: Callable[[Setting], Readings | None]) -> Run:
    """`read` traces a setting. After the first step it may give None, which cuts the run."""
    steps: dict[Setting, Readings] = {}
    on = AT_REST
    while on not in steps and len(steps) < MAX_STEPS and (readings := read(on)) is not None:
        steps[on] = readings
        on = frozenset(
            switch.id
            for switch in level.switch
            if readings[switch.id].power >= switch.least_power * ON_PAPER or (switch.latch and switch.id in on)
        )
    return Run(tuple(steps), tuple(steps.values()), list(steps).index(on) if on in steps else None)
