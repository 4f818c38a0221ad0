"""The gates that `beamwright check --quality` measures, and how they are printed."""

import contextlib
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from game.cli.solve_report import solution_text
from game.files.level.catalog import campaign, chapters
from game.files.level.pack import asks_depth_of
from game.files.level.reader import load_level
from game.files.problems import LevelError, printable
from game.puzzle.model.level import Level
from game.solver.quality.gates import Gate, Outcome, measure
from game.solver.quality.standards import campaign_standards, level_standards


class QualityCheck:
    """Runs the quality gates on each level, comparing it with the campaign and the levels checked before it."""

    def __init__(self, effort: float, seed: int) -> None:
        self._effort, self._seed = effort, seed
        self._chapters = [[entry.path.resolve() for entry in chapter.entries] for chapter in chapters()]
        self._known: dict[Path, Level] = {}
        for entry in campaign():
            # A broken level is reported when it is checked itself.
            with contextlib.suppress(LevelError):
                self._known[entry.path.resolve()] = load_level(entry.path)

    def level_gates(self, path: Path, level: Level) -> Iterable[Gate]:
        if not level.target:
            return ()
        path = path.resolve()
        self._known[path] = level
        others = {known.stem: other for known, other in self._known.items() if known != path}
        bundled = any(path in chapter for chapter in self._chapters)
        teaches = any(path == chapter[0] for chapter in self._chapters)
        standards = level_standards(level, teaches=teaches) if bundled else ()
        gates = measure(
            level, teaches=teaches, deep=asks_depth_of(path), others=others, effort=self._effort, seed=self._seed
        )
        return chain(standards, gates)

    def campaign_gates(self, checked: Iterable[Path]) -> list[Gate]:
        """The standards of the whole campaign, if all of it was checked."""
        bundled = {path for chapter in self._chapters for path in chapter}
        if not bundled or not bundled <= {path.resolve() for path in checked} & self._known.keys():
            return []
        return list(campaign_standards([[self._known[path] for path in paths] for paths in self._chapters]))


def gate_text(gate: Gate) -> str:
    outcome = "FAILED" if gate.outcome is Outcome.FAILED else gate.outcome
    side = solution_text(gate.side_solution) if gate.side_solution else ()
    return "\n".join([f"  {outcome:8}{gate.name}: {printable(gate.detail)}", *(f"{'':12}{printable(s)}" for s in side)])
