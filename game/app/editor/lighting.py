"""The light in the level that is being edited."""

from dataclasses import replace

from game.app.editor.preview import Preview
from game.puzzle.model.bodies import Body
from game.puzzle.model.parts import Optic
from game.puzzle.simulate.light import trace_light
from game.render.picture import Picture
from game.render.quality import DRAG_RAYS

_MOST_RAYS = 10_000
"""From each laser. More would hold up every edit, and look no different."""


def lit(preview: Preview, in_motion: bool) -> Picture:
    """Wide beams are thinned while something moves. The tray's pieces show as ghosts on their shelf."""
    light = trace_light(preview.level, preview.state, DRAG_RAYS if in_motion else _MOST_RAYS)
    shelved = (item for item in preview.items.values() if item.is_shelved and item.ref not in preview.faulty)
    ghosts = (Body(i.part, i.at, i.angle, i.outline) for i in shelved if i.outline and isinstance(i.part, Optic))
    return replace(Picture.of(preview.level, preview.state, light), ghosts=tuple(ghosts))
