"""How each laser, pivot, piece and driven part stands in a frame, on its way from one step to the next."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import CONTROL, END, START, Outline
from game.puzzle.model.bodies import Posed, posed_components
from game.puzzle.model.components import Component, Laser
from game.puzzle.rules.turns import shortest_turn
from game.render.picture import Picture
from game.render.scene.models import Pose
from game.styles.markings.board import post_radius
from game.styles.markings.silhouettes import Assembly, assembly
from game.styles.scale import housed, housing_scale
from game.styles.solid import POST_HEIGHT, bench_unit

# A sliding door has a model for each of this many positions.
_SLIDE_STEPS = 24


class Movable(NamedTuple):
    """All that decides how it looks."""

    part: Component
    pose: Pose
    unit: float
    held: bool
    hovered: bool
    illegal: bool
    assembly: Assembly
    presence: float
    """From 0, while switches keep it away, to 1."""
    post: float
    """The radius of the post that it stands on, or 0."""
    housing: float = 1
    """The share of its usual size that a laser's housing has."""


def movables(picture: Picture) -> list[Movable]:
    level, unit = picture.level, bench_unit(picture.level.size)
    share = picture.transition**2 * (3 - 2 * picture.transition)

    def movable(before: Posed, now: Posed) -> Movable:
        part, (x, y), angle, is_present, handle = now
        presence, held = float(is_present), handle == picture.held
        if before != now:
            x, y = (start + (stop - start) * share for start, stop in zip(before.at, now.at, strict=True))
            angle = before.angle + float(shortest_turn(before.angle, angle)) * share
            presence = round((before.is_present * (1 - share) + is_present * share) * _SLIDE_STEPS) / _SLIDE_STEPS
        post = post_radius(level) if level.board and part.tray else 0
        pose = Pose((x / unit, y / unit), angle, POST_HEIGHT if post else 0)
        looks = held, handle == picture.hovered, held and picture.illegal
        part = housed(level, part) if isinstance(part, Laser) else part
        return Movable(part, pose, unit, *looks, assembly(level, part), presence, post, housing_scale(level))

    posed = posed_components(level, picture.state, picture.on)
    earlier = posed_components(level, picture.state, picture.previous) if share < 1 else posed
    return list(map(movable, earlier, posed))


def slid(outline: Outline, presence: float) -> Outline:
    """A door part of the way open: it draws back along its length, into one end."""
    corners = np.vstack([outline.edges[:, START], outline.edges[:, END]])
    along = np.linalg.eigh(np.cov(corners.T))[1][:, 1]
    end, edges = (corners @ along).min(), outline.edges.copy()
    for columns in (START, END, CONTROL):
        edges[:, columns] -= np.outer(edges[:, columns] @ along - end, along) * (1 - presence)
    return replace(outline, edges=edges)
