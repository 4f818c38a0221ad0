"""What `beamwright trace` prints, as text and as JSON."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from game.cli.output import print_table
from game.files.problems import printable
from game.optics.detectors import Arrivals
from game.optics.ended import Ended
from game.optics.media import MAX_STEPS
from game.optics.tracer import MAX_LEGS, MAX_STREAMED_LEGS
from game.puzzle.model.level import Level
from game.puzzle.rules.verdict import is_lit
from game.puzzle.simulate.result import Result
from game.puzzle.simulate.summary import Summary
from game.puzzle.warnings.cut_light import cut_light

_LIMITS = {
    Ended.BOUNCE_LIMIT: "some light was cut at `max_bounces`",
    Ended.POWER_LIMIT: "branches weaker than `min_power` were cut",
    Ended.LEG_LIMIT: "the trace stopped at its limit of 10,000,000 legs, and the rest of the light was cut",
    Ended.STEP_LIMIT: f"light in a graded medium was cut after {MAX_STEPS:,} short legs that met no surface",
}
_LIMITS_WITHOUT_LEGS = _LIMITS | {
    Ended.LEG_LIMIT: f"light was cut at the limit of {MAX_STREAMED_LEGS:,} legs, or of {MAX_LEGS:,} for one ray"
}
_ENDINGS = {
    Ended.SURFACE: "goes on from {}",
    Ended.PARTED: "parted by a corner",
    Ended.TARGET: "reaches {}",
    Ended.ABSORBED: "absorbed by {}",
    Ended.ESCAPED: "leaves the field",
    Ended.CLADDING: "leaks from {}",
    Ended.BOUNCE_LIMIT: "cut: max_bounces",
    Ended.POWER_LIMIT: "cut: min_power",
    Ended.LEG_LIMIT: "cut: too many legs",
    Ended.CURVED: "curves on",
    Ended.STEP_LIMIT: "cut: too many short legs",
}
_MEASURES = "ray", "distance", "optical_path", "delay"
_BARS = " ▁▂▃▄▅▆▇█"
_CHUNK = 10_000


def print_report(level: Level, result: Summary, most_legs: int) -> None:
    print(f"{printable(level.name)}: {_outcome(level, result)}\n")
    if level.switch:
        _print_steps(level, result)
    if isinstance(result, Result):
        _print_legs(result, most_legs)
    else:
        print(f"Legs traced and not kept: {result.leg_count:,}")
    if result.goals:
        print()
        rows = [[g.id, f"{g.power:.4g}", "yes" if g.met else "no", g.sentence] for g in result.goals]
        print_table(["Target", "Power", "Met", "State"], rows, numeric=("Power",))
    if result.detectors:
        print()
        header = ["Detector", "Power", "Profile"]
        rows = [[name, f"{d.power:.4g}", _sparkline(d.bins)] for name, d in result.detectors.items()]
        if isinstance(result, Result):
            header, rows = [*header, "Arrivals"], [[*row, _arrivals_text(result.arrivals[row[0]])] for row in rows]
        print_table(header, rows, numeric=("Power",))
    spent = " + ".join(f"{result.energy[key]:.4g} {key}" for key in ("targets", "absorbed", "escaped", "cut"))
    print(f"\nEnergy: {result.energy['emitted']:.4g} emitted = {spent}")
    if warning := _cut_warning(level, result):
        print(warning)
    else:
        limits = _LIMITS if isinstance(result, Result) else _LIMITS_WITHOUT_LEGS
        for limit in result.cut_by:
            print(f"Note: {limits[Ended[limit.upper()]]}.")


def print_json_report(level: Level, result: Summary) -> None:
    summary: dict[str, Any] = {
        "solved": result.solved,
        "stars": result.stars,
        "missing": [goal.sentence for goal in result.verdict.missing],
        "targets": result.targets,
        "gems": result.gems,
        "detectors": {name: _plain(profile) for name, profile in result.detectors.items()},
        "steps": result.steps,
        "settled": result.settled,
        "energy": result.energy,
        "cut_by": result.cut_by,
        "leg_count": result.leg_count,
    }
    if not isinstance(result, Result):
        print(json.dumps(summary))
        return
    for name, detector in summary["detectors"].items():
        detector |= {"arrivals": _plain(result.arrivals[name]), "hits": _plain(result.hits[name])}
    # Ten million legs as Python objects would fill the memory, so they are written a few at a time.
    sys.stdout.write(json.dumps(summary).removesuffix("}") + ', "segments": [')
    for first in range(0, len(result.segments), _CHUNK):
        legs = map(json.dumps, _json_legs(result, slice(first, first + _CHUNK)))
        sys.stdout.write(("," if first else "") + "\n" + ",\n".join(legs))
    print("\n]}")
    if warning := _cut_warning(level, result):
        print(warning, file=sys.stderr)


def _print_legs(result: Result, most_legs: int) -> None:
    if shown := min(result.leg_count, most_legs):
        rows = [_leg_row(result, leg) for leg in range(shown)]
        print_table(["Leg", "From", "To", "Power", "nm", "Time", "End"], rows, numeric=("Leg", "Power", "nm", "Time"))
    if result.leg_count > shown:
        print(f"…and {result.leg_count - shown:,} more: --legs N lists N legs, and --json all")


def _print_steps(level: Level, result: Summary) -> None:
    run = result.run
    lit = ([disc.id for disc in level.receivers if is_lit(disc, readings[disc.id])] for readings in run.readings)
    rows = [
        [str(step), ", ".join(on) or "none", ", ".join(ids) or "none"]
        for step, (on, ids) in enumerate(zip(result.steps, lit, strict=True))
    ]
    print_table(["Step", "Switches on", "Lit"], rows, numeric=("Step",))
    if run.loop_start is None:
        ending = f"The run is cut after {len(rows)} steps, so it does not win."
    else:
        ending = "It has settled." if run.settled else f"Steps {run.loop_start} to {len(rows) - 1} repeat for ever."
    print(f"{ending} The legs and the energy are those of step {len(rows) - 1}.\n")


def _cut_warning(level: Level, result: Summary) -> str:
    cut = cut_light(level, result) if isinstance(result, Result) else None
    return f"{'Note' if cut.is_chosen else 'Warning'}: {cut.cause}: {cut.remedy}." if cut else ""


def _json_legs(result: Result, rows: slice) -> Iterator[dict[str, Any]]:
    columns = result.segments, result.power, result.wavelength, result.ended, result.parent
    measures = zip(*(getattr(result, name)[rows].tolist() for name in _MEASURES), strict=True)
    for ends, power, wavelength, ended, parent in zip(*(column[rows].tolist() for column in columns), strict=True):
        yield {
            "from": ends[:2],
            "to": ends[2:],
            "power": power,
            "wavelength": wavelength,
            "ended": Ended(ended).name.lower(),
            "parent": parent if parent >= 0 else None,
        } | dict(zip(_MEASURES, next(measures), strict=True))


def _outcome(level: Level, result: Summary) -> str:
    if result.solved:
        return f"solved, {result.stars} of 3 stars"
    return "not solved" if level.target else "a scene with no target"


def _leg_row(result: Result, leg: int) -> list[str]:
    x0, y0, x1, y1 = (f"{round(value, 11) + 0:.5g}" for value in result.segments[leg])
    struck = result.light.struck[leg]
    ending = _ENDINGS[Ended(result.ended[leg])].format(result.light.parts[struck].id if struck >= 0 else "the border")
    power, wavelength = f"{result.power[leg]:.4g}", f"{result.wavelength[leg]:.0f}"
    return [str(leg + 1), f"{x0}, {y0}", f"{x1}, {y1}", power, wavelength, f"{result.delay[leg]:.5g}", ending]


def _arrivals_text(arrivals: Arrivals) -> str:
    if arrivals.last > arrivals.first:
        return f"{arrivals.first:.5g} {_sparkline(arrivals.bins)} {arrivals.last:.5g}, spread {arrivals.spread:.3g}"
    return f"at {arrivals.first:.5g}" if arrivals.bins.any() else ""


def _plain(record: object) -> dict[str, Any]:
    return {name: np.asarray(value).tolist() for name, value in vars(record).items()}


def _sparkline(bins: Any) -> str:
    heights = np.array([abs(group.mean()) for group in np.array_split(bins, min(len(bins), 40))])
    levels = np.ceil(heights / (heights.max() or 1) * (len(_BARS) - 1)).astype(int)
    return f"|{''.join(_BARS[level] for level in levels)}|"
