"""What the player can see of the bench. The tools read nothing else, so none shows a prediction level's hidden beam."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.app.play.session import PlaySession
from game.geometry.shapes.outline import END, START, Floats
from game.puzzle.measuring.foci import Element, posed_elements
from game.puzzle.measuring.images import BodyKey, bodies_by_key
from game.puzzle.model.bodies import Body, Posed, posed_components
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, Setting, State
from game.puzzle.rules.holes import board_holes
from game.puzzle.simulate.light import Light

_MOST_LEGS = 60


@dataclass(frozen=True, eq=False)
class Visible:
    level: Level
    state: State
    on: Setting
    light: Light | None
    """Of the step that shows. None while it is concealed."""

    @classmethod
    def of(cls, session: PlaySession, before: "Visible | None") -> "Visible":
        """`before` is kept, with all that it has worked out, if nothing has changed."""
        on, light = (AT_REST, None) if session.concealed else (session.playback.lit_frame.on, session.light)
        if before and before.light is light and (before.state, before.on) == (session.state, on):
            return before
        return cls(session.level, session.state, on, light)

    @cached_property
    def bodies(self) -> dict[BodyKey, Body]:
        return bodies_by_key(self.level, self.state, self.on)

    @cached_property
    def components(self) -> list[Posed]:
        return [posed for posed in posed_components(self.level, self.state, self.on) if posed.is_present]

    @cached_property
    def lasers(self) -> list[Posed]:
        return [posed for posed in self.components if isinstance(posed.part, Laser)]

    @cached_property
    def elements(self) -> list[Element]:
        return posed_elements(self.level, self.state, self.on)

    @cached_property
    def ends(self) -> Floats:
        """Where light starts and where it is wanted."""
        return np.reshape([*(laser.at for laser in self.lasers), *(disc.at for disc in self.level.discs)], (-1, 2))

    @cached_property
    def brightest_legs(self) -> Floats:
        """In the shape (n, 2, 2)."""
        if self.light is None:
            return np.empty((0, 2, 2))
        rows = np.flatnonzero(self.light.power >= 0.1 * self.light.power.max(initial=0))
        return self.light.segments[rows[:: len(rows) // _MOST_LEGS + 1]].reshape(-1, 2, 2)

    @cached_property
    def landmarks(self) -> Floats:
        """The points that a ruler snaps to."""
        edges = [body.outline.edges for body in self.bodies.values()]
        return np.vstack(
            [
                self.ends,
                *(posed.at for posed in self.components if posed.part.tray or posed.part.turn),
                *(each[:, end] for each in edges for end in (START, END)),
                self.brightest_legs[:, 1],
                *([board_holes(self.level)] if self.level.board else []),
            ]
        )
