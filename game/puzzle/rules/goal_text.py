"""The names of goals, and the words for what each still lacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.puzzle.model.level import Level
from game.puzzle.model.phrases import band_words, british, due_words, percent, plural, polarization_words
from game.puzzle.model.receivers import Reading, Receiver, Target
from game.puzzle.rules.places import place_names

_STRAY_SHARE = 0.1
"""Light that does not count is explained from this share of what is needed; less is a faint reflection."""


class Reason(NamedTuple):
    """Why light that arrives does not count."""

    brief: str
    full: str


def labels(receivers: Sequence[Receiver]) -> list[str]:
    """A name for each that a player can match to the picture: by kind and colour, and by place among its like."""
    names = [_kind(receiver) for receiver in receivers]
    for index, pattern in _told_apart(receivers):
        names[index] = pattern.format(names[index])
    return names


def reading_order(receivers: Sequence[Receiver]) -> list[int]:
    """Their indices, with those of one kind together and in the order of their labels: left before right."""
    return [index for index, _ in _told_apart(receivers)]


def progress_words(receiver: Receiver, power: float, met: bool, too_bright: bool) -> str:
    needs = receiver.least_power
    below = receiver.below if isinstance(receiver, Target) else None
    if met:
        return "lit" if needs else "dark"
    if below and too_bright:
        return f"{percent(power)}, must stay under {percent(below)}"
    wanted = f"{percent(needs)} to {percent(below)}" if below else percent(needs)
    return f"{_percent_short_of(power, needs)} of {wanted}"


def reason_for(receiver: Receiver, reading: Reading) -> Reason | None:
    """Why the greatest part of the light that arrives in vain does not count."""
    if receiver.colors and max(reading.by_color, default=0) >= _STRAY_SHARE * receiver.least_power:
        weakest = receiver.colors[reading.by_color.index(reading.power)]
        return Reason(f"needs {weakest}", f"it wants {_color_list(receiver)} at once, and lacks {weakest}")
    reasons = [(reading.wrong_color, _color_reason(receiver))]
    if receiver.polarization is not None:
        rule = f"only light that is polarised {polarization_words(receiver.polarization)} counts"
        reasons.append((reading.wrong_polarization, Reason("wrong polarisation", rule)))
    if receiver.delay:
        earliest, latest = receiver.delay
        reasons += [
            (reading.too_early, Reason("too early", f"light arrives too early, before time {earliest:g}")),
            (reading.too_late, Reason("too late", f"light arrives too late, after time {latest:g}")),
        ]
    if isinstance(receiver, Target):
        reasons += [
            (reading.wrong_side, Reason("wrong side", "light arrives from behind")),
            (reading.wrong_bounces, Reason("wrong count", _bounce_rule(receiver))),
            (reading.wrong_order, Reason("out of order", "light must pass the gates in order")),
        ]
    power, reason = max(reasons)
    return reason if power >= _STRAY_SHARE * receiver.least_power else None


def run_reason(receiver: Receiver, step: int, met_in: list[int], loop: range) -> Reason:
    """Why a goal that is met in some steps of a run is not met by the run. It fails in `step`."""
    if not receiver.least_power:
        return Reason(f"in step {step}", f"it trips in step {step}, and must stay dark in every step")
    if met_in[-1] in loop:
        return Reason("blinks", f"the machine repeats every {len(loop)} steps, and it must be lit in all of them")
    return Reason("goes out", f"it goes out after step {met_in[-1]}, and must stay lit")


def color_briefs(receiver: Receiver) -> list[str]:
    """Every brief reason that may name a colour which it wants."""
    if receiver.colors:
        return [f"needs {color}" for color in receiver.colors]
    return [_color_reason(receiver).brief] if receiver.tint else []


def bounce_words(receiver: Receiver) -> str:
    """Such as "exactly 3 bounces"; nothing if any number will do."""
    if not isinstance(receiver, Target) or receiver.bounces is None:
        return ""
    fewest, most = receiver.bounce_range
    count = f"exactly {most}" if fewest == most else f"{fewest} to {most}" if fewest else f"at most {most}"
    return f"{count} {plural(most, 'bounce')}" if most else "no bounce"


def next_star_advice(level: Level, stars: int) -> str:
    """What a win with this many stars lacks for one more; nothing if it has them all."""
    if stars == 1:
        noun = "shot" if level.prediction else "piece"
        return f"For another star, win with {level.par} {plural(level.par or 0, noun)}."
    if stars == 2:
        return f"For the third star, light {'every gem' if len(level.gem) > 1 else 'the gem'} as well."
    return ""


def piece_name(piece_id: str) -> str:
    return british(piece_id).replace("-", " ").replace("_", " ")


def _told_apart(receivers: Sequence[Receiver]) -> Iterator[tuple[int, str]]:
    """The indices, kind by kind, each with the pattern that tells it from its like: by its time, or its place."""
    groups = defaultdict(list)
    for index, receiver in enumerate(receivers):
        groups[_kind(receiver)].append(index)
    for group in groups.values():
        windows = sorted((delay, index) for index in group if (delay := receivers[index].delay))
        if len({due_words(delay) for delay, _ in windows}) == len(group) > 1:
            yield from ((index, f"{{}} {due_words(delay)}") for delay, index in windows)
        else:
            places = place_names([receivers[index].at for index in group])
            yield from ((group[number], pattern) for number, pattern in places)


def _kind(receiver: Receiver) -> str:
    noun = receiver.kind
    if isinstance(receiver, Target):
        if receiver.is_sensor:
            noun = "sensor"
        elif receiver.order:
            noun = f"{'gate' if receiver.through else noun} {receiver.order}"
        elif receiver.through:
            noun = "gate"
    colors = "-".join(receiver.colors) if receiver.colors else receiver.color
    return f"{colors} {noun}" if colors else noun


def _color_list(receiver: Receiver) -> str:
    *others, last = receiver.colors or ("",)
    return f"{', '.join(others)} and {last}"


def _color_reason(receiver: Receiver) -> Reason:
    wanted = band_words(receiver.band) if receiver.band else receiver.color or _color_list(receiver)
    return Reason(f"needs {receiver.colors[0] if receiver.colors else wanted}", f"only {wanted} light counts")


def _bounce_rule(target: Target) -> str:
    most = target.bounce_range[1]
    return f"light must arrive after {bounce_words(target)}" if most else "light must arrive without a bounce"


def _percent_short_of(power: float, needs: float) -> str:
    """With the digits that it takes never to read "30% of 30%"."""
    power = power if power >= 1e-4 * needs else 0
    goal = float(percent(needs)[:-1])
    texts = (percent(power, decimals) for decimals in range(10))
    return next((text for text in texts if float(text[:-1]) < goal), f"just under {percent(needs)}")
