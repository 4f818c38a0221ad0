"""Chooses an imported level's `max_bounces` and `min_power`, so that its light goes as far as in the scene."""

from typing import Any, NamedTuple

from game.files.rayoptics.scene import SceneFile
from game.optics.ended import Ended
from game.puzzle.model.fields import MAX_BOUNCES
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.simulate.light import Light, trace_light

_NOTICEABLE = 0.01
"""A share of the emitted power."""
_SAMPLE_RAYS = 500
_MOST_LEGS = 2_000_000
"""A limit is not relaxed if the whole trace might then be longer than this, and too slow to play."""
_LEAST_MIN_POWER = 1e-8


class _Loss(NamedTuple):
    """The shares of the emitted power that each limit cuts."""

    max_bounces: float
    min_power: float

    @property
    def total(self) -> float:
        return self.max_bounces + self.min_power


def trace_limits(level: Level, scene: SceneFile) -> tuple[dict[str, Any], list[str]]:
    """The keys that follow the light as far as it goes in the scene, and notes on where they fall short."""
    if scene.max_ray_depth is None or scene.max_ray_depth > MAX_BOUNCES:
        return _relax_limits(level, {})
    # The simulator counts crossing a detector towards a ray's depth. A level does not count it as a bounce.
    bounces = max(scene.max_ray_depth - bool(level.detector), 0)
    keys, notes = _relax_limits(level, {"max_bounces": bounces})
    if level.detector:
        notes.append(f"`maxRayDepth` becomes `max_bounces = {bounces}`, as if each ray crossed one detector, once")
    return keys, notes


def _relax_limits(level: Level, fixed: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Relaxes whichever limit cuts most, tenfold per step, and keeps the last step that saved any light."""
    if not level.laser:
        return fixed, []
    keys = best = fixed
    loss, legs = _sample_trace(level, keys, fixed)
    least = loss
    while loss.total > _NOTICEABLE and 10 * legs <= _MOST_LEGS:
        tried = level.model_copy(update=keys)
        if loss.max_bounces > loss.min_power and tried.max_bounces < MAX_BOUNCES:
            keys = keys | {"max_bounces": 10 * tried.max_bounces}
        elif tried.min_power > _LEAST_MIN_POWER:
            keys = keys | {"min_power": float(f"{tried.min_power / 10:.0e}")}
        else:
            break
        loss, legs = _sample_trace(level, keys, fixed)
        if loss.total < least.total - _NOTICEABLE / 10:
            best, least = keys, loss
    if least.total <= _NOTICEABLE:
        return best, []
    advice = "raise `max_bounces`" if least.max_bounces > least.min_power else "lower `min_power`"
    return best, [f"about {least.total:.0%} of the light is cut before it ends: {advice} to follow it further"]


def sample_light(level: Level) -> Light:
    return trace_light(level, State(), _most_rays(level))


def _most_rays(level: Level) -> int:
    return max(_SAMPLE_RAYS // len(level.laser), 1)


def _sample_trace(level: Level, keys: dict[str, Any], fixed: dict[str, Any]) -> tuple[_Loss, float]:
    """Traces a sample of rays. Returns the loss, apart from the scene's own limit, and the legs of a full trace."""
    light, most_rays = sample_light(level.model_copy(update=keys)), _most_rays(level)
    emitted, cut = light.energy["emitted"], light.energy["cut"]
    bounced = float(light.power[light.ended == Ended.BOUNCE_LIMIT].sum())
    thinning = sum(laser.rays for laser in level.laser) / sum(min(laser.rays, most_rays) for laser in level.laser)
    loss = _Loss(0 if "max_bounces" in fixed else bounced / emitted, (cut - bounced) / emitted)
    return loss, len(light.power) * thinning
