"""Draws the flat markings of `game.styles.markings`, with one model for each ink."""

from collections.abc import Callable, Iterable

from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Switch
from game.puzzle.model.state import Setting
from game.render.gl.device import Device
from game.render.picture import Picture
from game.render.scene.models import IN_PLACE, Model, ModelRenderer, Pose
from game.render.scene.part_geometry import PartGeometry
from game.styles.markings.discs import disc_markings, disc_statuses, marked_discs
from game.styles.markings.ink import Ink, Marking, by_ink
from game.styles.markings.machine import Driven, driven_parts, table_markings, tag_markings
from game.styles.solid import SWITCH_BODY, TABLE, Material, SolidStyle, Stroke

_GLOW_REACH = 0.2


def marking_models(device: Device, markings: Iterable[Marking]) -> list[Model]:
    return [
        Model(device, PartGeometry(_style(ink), polygons=polygons, rims=lines))
        for ink, polygons, lines in by_ink(markings)
    ]


def _style(ink: Ink) -> SolidStyle:
    glow = (Stroke(0, _GLOW_REACH, ink.color, ink.glow, fade=1),) if ink.glow else ()
    line = (Stroke(0, ink.width / 2, ink.color, ink.opacity, dash=(*ink.dash, 0)),) if ink.width else ()
    cap = Material(ink.fill, ink.fill_opacity) if ink.fill else None
    return SolidStyle(Material(ink.color, 0), (*glow, *line), cap, top=TABLE, shadow=0)


class _Layer:
    """Markings that are built again only when their key changes."""

    def __init__(self, device: Device, models: ModelRenderer) -> None:
        self._device, self._renderer = device, models
        self._key: object = None
        self._models: list[Model] = []

    def draw(self, key: object, markings: Callable[[], Iterable[Marking]], pose: Pose = IN_PLACE) -> None:
        if key != self._key:
            self._key, self._models = key, marking_models(self._device, markings())
        self._renderer.markings(self._models, pose)


def table_key(picture: Picture) -> tuple[Level, list[Driven], Setting, Setting]:
    """All that decides the wires and the ghosts."""
    level, on = picture.level, picture.on
    return level, driven_parts(level, picture.state, on), on, picture.previous if picture.transition < 1 else on


class MachineRenderer:
    """The markings that change with the step: wires, ghosts, tags, and the faces of discs."""

    def __init__(self, device: Device, models: ModelRenderer) -> None:
        self._table, self._tags, self._goals, self._switches = (_Layer(device, models) for _ in range(4))

    def draw_table(self, picture: Picture) -> None:
        if picture.level.switch:
            key = table_key(picture)
            self._table.draw(key, lambda: table_markings(*key))

    def draw_faces(self, picture: Picture) -> None:
        level, on = picture.level, picture.on
        if not marked_discs(level):
            return
        readings = picture.light.readings if picture.light and not picture.guide else {}
        statuses = disc_statuses(level, on | picture.met, picture.fills, readings)

        def faces(*, switches: bool) -> list[Marking]:
            discs = (
                each
                for each in zip(marked_discs(level), statuses, strict=True)
                if isinstance(each[0], Switch) == switches
            )
            return [marking for disc, status in discs for marking in disc_markings(level, disc, status)]

        driven = driven_parts(level, picture.state, on)
        self._tags.draw((level, driven, on), lambda: tag_markings(level, driven, on))
        self._goals.draw((level, statuses), lambda: faces(switches=False))
        self._switches.draw((level, statuses), lambda: faces(switches=True), Pose(lift=SWITCH_BODY.top - TABLE))
