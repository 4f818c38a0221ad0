"""What `beamwright solve` prints, as text and as JSON."""

from game.api.solving import play_data
from game.cli.output import print_table
from game.files.level.writer import data_text
from game.files.problems import printable
from game.puzzle.model.phrases import plural
from game.puzzle.model.state import State
from game.solver.solve import Report
from game.solver.windows import widest_first

_MOST_WINDOWS_SHOWN = 20


def print_report(report: Report, traces: int) -> None:
    if report.solutions:
        solutions = f"{report.solutions:,} {plural(report.solutions, 'solution')}"
        print(f"Solvable. Proved: it has {solutions}, and the fewest pieces that win is {report.fewest}.")
    elif report.proved:
        print("Solvable. Proved: nothing else wins." if report.solvable else "Not solvable. Proved: no play wins.")
    else:
        print("Solvable." if report.solvable else f"No win was found in {traces:,} traces.")
        print(f"Nothing more is proved, because {printable(report.why_unproved)}.")
    if report.windows:
        widest = widest_first(report.windows)[:_MOST_WINDOWS_SHOWN]
        rows = [[f"{a:.9f}°", f"{b:.9f}°", f"{b - a:.3g}°" if b > a else "one aim"] for a, b in sorted(widest)]
        print()
        print_table(["from", "to", "width"], rows, numeric=("from", "to", "width"))
        if hidden := len(report.windows) - len(widest):
            print(f"and {hidden:,} narrower windows, which --json lists")
    if report.solution:
        if report.luck or (report.proved and report.solutions is None):
            print(f"\nLuck: {100 * report.luck:.3g}% of random plays win.\n")
        else:
            print("\nLuck: no random play was seen to win.\n")
        print("\n".join(map(printable, solution_text(report.solution))))


def solution_text(state: State) -> list[str]:
    """The lines of a play, as a level file would hold them."""
    return data_text({"solution": play_data(state)}).strip().split("\n")
