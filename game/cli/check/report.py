"""Checks files for `check` and `pack`. The findings are printed as they come, and kept as data for `--json`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.cli.errors import CommandError
from game.files.disk import read_text
from game.files.level.catalog import find_level
from game.files.level.checking import remarks, require_winning_solution
from game.files.level.pack import is_manifest, level_files, read_pack, toml_files
from game.files.level.reader import parse_level
from game.files.packs.archive import is_zip
from game.files.packs.library import unpacked
from game.files.problems import LevelError, Problem, printable
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import plural

if TYPE_CHECKING:
    from game.cli.check.quality import QualityCheck
    from game.solver.quality.gate import Gate

Data = dict[str, Any]


@contextmanager
def files_to_check(paths: Iterable[str]) -> Iterator[dict[Path, str]]:
    """Each file with the name to report it by, which for a member of a zip is `FILE.zip/MEMBER`."""
    files: dict[Path, str] = {}
    with ExitStack() as copies:
        for asked in paths:
            path = Path(asked)
            folder = copies.enter_context(unpacked(path)) if is_zip(path) else path
            if found := toml_files(folder):
                files |= {file: str(path / file.relative_to(folder)) for file in found}
            elif folder.is_dir():
                raise CommandError(f"there is no .toml file in {asked}")
            else:
                file = find_level(asked)
                files[file] = str(file)
        yield files


class CheckReport:
    def __init__(
        self, gates: "QualityCheck | None" = None, is_silent: bool = False, let: Mapping[str, float] | None = None
    ) -> None:
        self._gates, self._is_silent, self._let = gates, is_silent, let
        self._packs: list[Data] = []
        self._levels: list[Data] = []
        self._campaign: list[Data] = []

    @property
    def passed(self) -> bool:
        return all(each["passed"] for each in self._packs + self._levels) and _none_failed(self._campaign)

    @property
    def data(self) -> Data:
        return {"passed": self.passed, "levels": self._levels, "packs": self._packs, "campaign": self._campaign}

    def check(self, files: Mapping[Path, str]) -> None:
        levels = [path for path in files if not is_manifest(path)]
        self._packs += [self._manifest(path, name) for path, name in files.items() if is_manifest(path)]
        self._levels += [self._level(path, files[path]) for path in levels]
        if len(levels) > 1:
            self._say(f"{sum(level['passed'] for level in self._levels)} of {len(levels)} levels passed")
        if self._gates and (gates := self._gates.campaign_gates(levels)):
            self._say("the campaign:")
            self._campaign = self._measured(gates)

    def _say(self, text: object) -> None:
        if not self._is_silent:
            print(text, flush=True)

    def _errors(self, error: LevelError, name: str) -> list[Problem]:
        problems = [replace(problem, file=name) for problem in error.problems]
        self._say(LevelError(problems))
        return problems

    def _manifest(self, path: Path, name: str) -> Data:
        try:
            pack = read_pack(path)
        except LevelError as error:
            return _outcome(name, None, self._errors(error, name)) | {"levels": []}
        fix = "it is left out of the pack until it is listed"
        notes = [
            Problem(name, 0, "", f"`{file.relative_to(pack.folder).as_posix()}` is not in `levels`", fix, "note")
            for file in sorted({*level_files(pack.folder)} - {*pack.levels})
        ]
        for note in notes:
            self._say(note)
        self._say(f"{printable(name)}: ok, a pack of {len(pack.levels)} {plural(len(pack.levels), 'level')}")
        levels = [str(Path(name).parent / level.relative_to(pack.folder)) for level in pack.levels]
        return _outcome(name, pack.name, notes) | {"levels": levels}

    def _level(self, path: Path, name: str) -> Data:
        level: Level | None = None
        problems: list[Problem] = []
        try:
            text = read_text(path)
            level = parse_level(text, name, let=self._let)
            problems = [remark.problem for remark in remarks(level, text, name)]
            for problem in problems:
                self._say(problem)
            require_winning_solution(level, text, name)
        except LevelError as error:
            problems += self._errors(error, name)
            return _outcome(name, level.name if level else None, problems) | {"solved": False, "gates": []}
        note = ", and its solution wins" if level.solution else ", with no solution" if level.target else ""
        self._say(f"{printable(name)}: ok{note}{_warning_count(problems)}")
        gates = self._measured(self._gates.level_gates(path, level)) if self._gates else []
        found = {"passed": _none_failed(gates), "solved": level.solution is not None, "gates": gates}
        return _outcome(name, level.name, problems) | found

    def _measured(self, gates: Iterable["Gate"]) -> list[Data]:
        from game.cli.check.quality import gate_text

        found = []
        for gate in gates:
            self._say(gate_text(gate))
            found.append({"name": gate.name, "outcome": str(gate.outcome), "detail": gate.detail})
        return found


def _outcome(file: str, name: str | None, problems: list[Problem]) -> Data:
    passed = all(problem.severity != "error" for problem in problems)
    return {"file": file, "name": name, "passed": passed, "problems": [asdict(problem) for problem in problems]}


def _none_failed(gates: list[Data]) -> bool:
    return all(gate["outcome"] != "failed" for gate in gates)


def _warning_count(problems: list[Problem]) -> str:
    from game.puzzle.warnings.level import MOST_WARNINGS

    count = sum(problem.severity == "warning" for problem in problems)
    return f" ({count}{' or more' * (count >= MOST_WARNINGS)} {plural(count, 'warning')})" if count else ""
