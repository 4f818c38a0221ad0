"""What `beamwright check --quality` prints."""

import contextlib
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from game.cli.solve_report import solution_text
from game.files.level.catalog import campaign, chapters
from game.files.level.pack import MANIFEST, is_manifest, read_pack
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

    def level_passes(self, path: Path, level: Level) -> bool:
        if not level.target:
            return True
        path = path.resolve()
        self._known[path] = level
        others = {known.stem: other for known, other in self._known.items() if known != path}
        bundled = any(path in chapter for chapter in self._chapters)
        teaches = any(path == chapter[0] for chapter in self._chapters)
        standards = level_standards(level, teaches=teaches) if bundled else ()
        gates = measure(
            level, teaches=teaches, deep=_must_be_deep(path), others=others, effort=self._effort, seed=self._seed
        )
        return _print_gates(chain(standards, gates))

    def campaign_passes(self, checked: Iterable[Path]) -> bool:
        """The standards of the whole campaign, if all of it was checked."""
        bundled = {path for chapter in self._chapters for path in chapter}
        if not bundled or not bundled <= {path.resolve() for path in checked} & self._known.keys():
            return True
        print("the campaign:")
        return _print_gates(campaign_standards([[self._known[path] for path in paths] for paths in self._chapters]))


def _must_be_deep(level: Path) -> bool:
    """Whether the nearest manifest in or above the level's folder holds it to the gates for depth."""
    manifests = (folder / MANIFEST for folder in level.parents)
    manifest = next((path for path in manifests if path.is_file() and is_manifest(path)), None)
    return manifest is not None and read_pack(manifest).asks_depth_of(level)


def _print_gates(gates: Iterable[Gate]) -> bool:
    passed = True
    for gate in gates:
        failed = gate.outcome is Outcome.FAILED
        passed &= not failed
        print(f"  {'FAILED' if failed else gate.outcome:8}{gate.name}: {printable(gate.detail)}", flush=True)
        if gate.side_solution:
            print("".join(f"{'':12}{printable(line)}\n" for line in solution_text(gate.side_solution)), end="")
    return passed
