"""Runs the warnings, a board's proof and the quality gates in a background thread while the user is idle."""

import threading
from dataclasses import dataclass, field

from game.files.level.checking import Remark, remarks
from game.files.level.reader import parse_level
from game.files.problems import LevelError
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import plural
from game.puzzle.model.state import State
from game.solver.budget import Budget
from game.solver.exact.board.prove import BoardProof, prove_board
from game.solver.quality.gates import Gate, Outcome, measure
from game.solver.solve import solve, warm_up

_PAUSE_SECONDS = 0.8
_SOLVING_SECONDS = 6
_PROVING_SECONDS = 15
_MOST_SOLUTIONS = 1000


@dataclass
class Findings:
    """The results so far for one version of the text. The background thread fills them in."""

    text: str
    must_be_deep: bool = False
    level: Level | None = None
    remarks: list[Remark] = field(default_factory=list)
    gates: list[Gate] = field(default_factory=list)
    win: State | None = None
    """A win that the solver found, if the stored solution does not win."""
    proof: BoardProof | None = None
    is_complete: bool = False

    @property
    def warnings(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.problem.severity == "warning"]

    @property
    def notes(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.problem.severity == "note"]

    @property
    def solution_count(self) -> str:
        """What is known of a board's solutions. Only a finished proof gives an exact count."""
        if self.proof is None:
            return "" if self.is_complete else "Counting solutions…"
        count, fewest = len(self.proof.solutions), self.proof.fewest
        solutions = f"{count:,} {plural(count, 'solution')}"
        if not self.proof.complete:
            return f"At least {solutions}" if count else "Solutions unknown"
        return f"{solutions}  ·  fewest pieces: {fewest}" if count else "No solution"

    @property
    def failures(self) -> int:
        return sum(gate.outcome is Outcome.FAILED for gate in self.gates)


class BackgroundReview:
    def __init__(self) -> None:
        self.findings = Findings("")
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._idle = 0.0

    def update(self, text: str, seconds: float, is_busy: bool, must_be_deep: bool = False) -> None:
        """Start a review after a pause, and cancel it while the user `is_busy`, to keep editing smooth."""
        self._idle += seconds
        if (text, must_be_deep) != (self.findings.text, self.findings.must_be_deep):
            self.findings = Findings(text, must_be_deep)
            is_busy = True
        if is_busy:
            self.pause()
        elif self._idle > _PAUSE_SECONDS and not self.findings.is_complete and not self._is_running():
            self.findings, self._stop = (
                Findings(text, must_be_deep, remarks=self.findings.remarks, proof=self.findings.proof),
                threading.Event(),
            )
            self._thread = threading.Thread(target=_review, args=(self.findings, self._stop), daemon=True)
            self._thread.start()

    def pause(self) -> None:
        self._stop.set()
        self._idle = 0

    def close(self) -> None:
        self.pause()
        if self._thread:
            self._thread.join(timeout=2)

    def _is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()


def _review(findings: Findings, stop: threading.Event) -> None:
    try:
        level = findings.level = parse_level(findings.text)
        findings.remarks = remarks(level, findings.text, "level.toml")
        if level.laser and level.target:
            _prove(level, findings, stop)
            _measure(level, findings, stop)
    except LevelError:  # The editor lists the faults itself.
        pass
    finally:
        findings.is_complete = not stop.is_set()


def _prove(level: Level, findings: Findings, stop: threading.Event) -> None:
    if level.board and findings.proof is None:
        warm_up(level)
        proof = prove_board(level, Budget(seconds=_PROVING_SECONDS, cancelled=stop.is_set), stop_after=_MOST_SOLUTIONS)
        findings.proof = None if stop.is_set() else proof


def _measure(level: Level, findings: Findings, stop: threading.Event) -> None:
    for gate in measure(level, deep=findings.must_be_deep, cancelled=stop.is_set):
        findings.gates.append(gate)
    if any(gate.name == "solution wins" and gate.outcome is Outcome.FAILED for gate in findings.gates):
        if proof := findings.proof:
            findings.win, is_proved = next(iter(proof.solutions), None), proof.complete
        else:
            report = solve(level, Budget(seconds=_SOLVING_SECONDS, cancelled=stop.is_set))
            findings.win, is_proved = report.solution, report.solvable is False
        if findings.win:
            findings.gates.append(Gate("can be won", Outcome.PASSED, "the solver found a way"))
        elif is_proved:
            findings.gates.append(Gate("can be won", Outcome.FAILED, "it is proved that no play wins"))
        elif not stop.is_set():
            findings.gates.append(Gate("can be won", Outcome.UNSURE, "a short search found no way"))
