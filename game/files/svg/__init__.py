"""A level and its light as an SVG picture, with curves as curves and text as text. It needs no OpenGL."""

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.files.problems import printable
from game.files.svg import paper as ink
from game.files.svg import parts
from game.files.svg.annotations import draw_annotations, draw_light_marks
from game.files.svg.beams import draw_light
from game.files.svg.canvas import HEADER, MARGIN, SvgCanvas, add, number
from game.files.svg.markings import draw_markings
from game.files.svg.signs import draw_signs
from game.puzzle.model.bodies import bodies_of, posed_components, scenery
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Switch
from game.puzzle.model.state import AT_REST, Setting, State
from game.puzzle.rules.run import Readings, Run
from game.puzzle.rules.verdict import disc_progress
from game.styles.markings.board import placing_markings, post
from game.styles.markings.discs import disc_markings, disc_statuses, marked_discs
from game.styles.markings.ink import all_placed
from game.styles.markings.machine import driven_parts, table_markings, tag_markings
from game.styles.markings.silhouettes import assembly, struts
from game.styles.readings import light_marks
from game.styles.scale import housed, housing_scale, view_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

_NARROWEST = 640
_FONT = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"


Progress = tuple[Mapping[str, float], Set[str]]
"""How full each disc is, and the goals that are met."""


def level_svg(
    level: Level,
    state: State,
    light: "Light | None",
    size: tuple[int, int] = (1280, 720),
    *,
    on: Setting = AT_REST,
    progress: Progress | None = None,
    paper: bool = False,
    cropped: bool = False,
    virtual_rays: bool = False,
) -> str:
    """One step, with the switches `on`. With no light only the parts are drawn. `progress` defaults to the light's.

    If `cropped`, the level's view is all of the picture: it has no heading and no margin.
    """
    if progress is None:
        progress = disc_progress(level, state, Run.still(light.readings)) if light and level.laser else ({}, set())
    canvas = SvgCanvas.fitting(level.size, level.view)
    width, height = max(canvas.width + 2 * MARGIN, _NARROWEST), canvas.height + HEADER + MARGIN
    if cropped:
        width, height = canvas.width, canvas.height
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=str(size[0]), height=str(size[1]))
    root.attrib |= {"viewBox": f"0 0 {number(width)} {number(height)}", "font-family": _FONT}
    add(root, "title", printable(level.name))
    _add_definitions(add(root, "defs"), canvas)
    add(root, "rect", x="-500%", y="-500%", width="1100%", height="1100%", fill="#06070b")
    if not cropped:
        add(root, "text", printable(level.name), x=MARGIN, y=42 if level.brief else 54, font_size=24, fill=parts.PALE)
        if level.brief:
            add(root, "text", printable(level.brief), x=MARGIN, y=66, font_size=14, fill=parts.DIM)
    table = add(root, "g", transform=f"translate({number((width - canvas.width) / 2)} {0 if cropped else HEADER})")
    border = "none" if cropped else "#1d2333"
    for fill in ("none",) if paper else ("url(#table)",) if level.board else ("url(#table)", "url(#holes)"):
        add(table, "rect", width=canvas.width, height=canvas.height, rx=6, fill=fill, stroke=border)
    rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    field = add(table, "g", clip_path="url(#field)", fill="none", fill_rule="evenodd", **rounded)
    light = light if level.laser else None
    _draw_markings(field, canvas, level, state, on)
    under_parts = len(field)
    _draw_parts(field, canvas, level, state, on)
    if light and not paper:
        strongest = max(laser.power for laser in level.laser)
        draw_light(field, canvas, light, unit_power=min(strongest, strongest**0.6))
    _draw_discs(field, canvas, level, on, progress, light.readings if light else {})
    housing = housing_scale(level) * canvas.unit / view_unit(level)
    for part, at, angle, is_present, _ in posed_components(level, state, on):
        if isinstance(part, Laser) and is_present:
            parts.draw_laser(field, canvas, housed(level, part), at, angle, housing)
    draw_markings(field, canvas, tag_markings(level, driven_parts(level, state, on), on))
    if light:
        draw_light_marks(field, canvas, light_marks(level, light, virtual_rays=virtual_rays))
    draw_annotations(field if level.view else add(table, "g", None, **rounded), canvas, level)
    draw_signs(field, canvas, level, state, on, light)
    if paper:
        ink.recolor(root)
        ink.draw_wanted_colors(field, canvas, level)
        field.insert(under_parts, rays := Element("g", id="light"))
        if light:
            ink.draw_rays(rays, canvas, light)
    ElementTree.indent(root, space="")
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _draw_markings(field: Element, canvas: SvgCanvas, level: Level, state: State, on: Setting) -> None:
    """All that lies under the parts."""
    for zone in () if level.board else level.zone:
        parts.draw_zone(field, canvas, zone)
    draw_markings(field, canvas, placing_markings(level))
    draw_markings(field, canvas, table_markings(level, driven_parts(level, state, on), on, on))


def _draw_parts(field: Element, canvas: SvgCanvas, level: Level, state: State, on: Setting) -> None:
    for body in scenery(level):
        parts.draw_body(field, canvas, body, is_movable=False)
    for part, (x, y), angle, is_present, _ in posed_components(level, state, on):
        mount = (*struts(assembly(level, part), canvas.unit), *(post(level) if level.board and part.tray else ()))
        draw_markings(field, canvas, all_placed(mount, (x / canvas.unit, y / canvas.unit), angle))
        for body in bodies_of(level, part, (x, y), angle) if is_present else ():
            parts.draw_body(field, canvas, body, is_movable=bool(part.tray or part.turn))
    for detector in level.detector:
        parts.draw_detector(field, canvas, detector)


def _draw_discs(
    field: Element, canvas: SvgCanvas, level: Level, on: Setting, progress: Progress, readings: Readings
) -> None:
    fills, met = progress
    for receiver in level.receivers:
        parts.draw_receiver(field, canvas, receiver, fills.get(receiver.id, 0.0))
    for disc, status in zip(marked_discs(level), disc_statuses(level, on | met, fills, readings), strict=True):
        group = parts.part_group(field, disc) if isinstance(disc, Switch) else field
        draw_markings(group, canvas, disc_markings(level, disc, status))


def _add_definitions(defs: Element, canvas: SvgCanvas) -> None:
    field = {"width": canvas.width, "height": canvas.height}
    add(add(defs, "clipPath", id="field"), "rect", None, rx=6, **field)
    # In user space, because the bounding box of a horizontal beam has no height to blur in.
    halo = add(
        defs, "filter", id="halo", filterUnits="userSpaceOnUse", x="-100%", y="-100%", width="200%", height="200%"
    )
    add(halo, "feGaussianBlur", stdDeviation=5)
    table = add(defs, "radialGradient", id="table", r=0.75)
    metal = add(defs, "linearGradient", id="metal", x2=1, y2=1)
    for gradient, colors in ((table, ("#111624", "#090c14")), (metal, ("#55637d", "#2f394c"))):
        for offset, color in enumerate(colors):
            add(gradient, "stop", offset=offset, stop_color=color)
    pitch = max(canvas.width, canvas.height) / 32
    holes = add(defs, "pattern", id="holes", width=pitch, height=pitch, patternUnits="userSpaceOnUse")
    add(holes, "circle", cx=pitch / 2, cy=pitch / 2, r=1.1, fill="#1f2638")
