"""The foci of lenses and curved mirrors. Real lenses are taken to be in air, and paraxial."""

import cmath
import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.conics import Arc, CurvePoint, middle_of
from game.geometry.shapes.outline import Floats, Outline
from game.geometry.vectors import cross, dot
from game.puzzle.measuring.probe import color_name
from game.puzzle.model.bodies import local_shapes, posed_components, scenery
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.kinds.media import D_LINE, Glass, grade_of
from game.puzzle.model.kinds.ray_optics import Lens, Mirror
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import Setting, State

MOST_ELEMENTS = 60
_MOST_EDGES = 600
"""Of one optic, the edges that are looked at."""
_MOST_CONICS = 3
"""A smooth curve of more conics than this only approximates some other curve."""
_OFF_AXIS = 0.01
"""In radians: how far a lens's faces may be from sharing an axis."""


class Focus(NamedTuple):
    at: complex
    vertex: complex
    """The point of the optic that it belongs to."""
    radius: float = 0
    """A ball or a full circle has a focus in every direction, on this ring about `at`."""
    is_virtual: bool = False


class Element(NamedTuple):
    """One lens, or one curved face of a mirror."""

    name: str
    length: float
    """The focal length, negative if it diverges. For an elliptical mirror, the distance between its foci."""
    foci: tuple[Focus, ...]
    center: complex | None = None
    """A circular mirror's centre of curvature."""

    @property
    def measure(self) -> str:
        length = f"{abs(self.length):.3g}"
        return f"foci {length} apart" if self.name == "elliptical mirror" else f"focal length {length}"

    def moved(self, at: complex, degrees: float) -> "Element":
        turn = cmath.rect(1, np.radians(degrees))
        foci = tuple(focus._replace(at=at + focus.at * turn, vertex=at + focus.vertex * turn) for focus in self.foci)
        return self._replace(foci=foci, center=None if self.center is None else at + self.center * turn)


def posed_elements(level: Level, state: State, on: Setting) -> list[Element]:
    """Those on the field, with the ones that can move first."""
    moving = [
        element.moved(complex(*posed.at), posed.angle)
        for posed in posed_components(level, state, on)
        if posed.is_present
        for element in _component_elements(level)[posed.part.id]
    ]
    return [*moving, *_scenery_elements(level)][:MOST_ELEMENTS]


def describe_piece(level: Level, piece: Component) -> str:
    """Its description, with its focus if it has one."""
    words = _dispersion_words(level, piece) or piece.description
    if isinstance(piece, Mirror | Glass) and len(found := _elements(level, piece, piece.outline())) == 1:
        name, measure = found[0].name, found[0].measure
        words = words.replace("mirror", name, 1) if isinstance(piece, Mirror) else f"{name}, {words}"
        return f"{words}  ·  {measure}"
    if isinstance(piece, Mirror) and piece.line and len(piece.line) == 2 and not level.board:
        return f"{words}  ·  {math.dist(*piece.line):.3g} long"  # Its picture in the tray is not to scale.
    return words


def _dispersion_words(level: Level, piece: Component) -> str:
    """For glass that bends the level's colours differently, its index at both ends of them."""
    wavelengths = level.wavelengths
    if not (isinstance(piece, Glass) and wavelengths) or (piece.grade and piece.grade.index):
        return ""
    ends = max(wavelengths), min(wavelengths)
    first, last = (f"{index:.4g}" for index in piece.medium.index(np.array(ends)))
    if first == last:
        return ""
    names = [color_name(end) for end in ends]
    if names[0] == names[1]:
        names = [f"{end:g} nm" for end in ends]
    return f"glass of index {first} for {names[0]} to {last} for {names[1]}"


@per_level
def _component_elements(level: Level) -> dict[str, list[Element]]:
    return {
        name: [element for optic, outline in shapes for element in _elements(level, optic, outline)]
        for name, shapes in local_shapes(level).items()
    }


@per_level
def _scenery_elements(level: Level) -> list[Element]:
    found = (element for body in scenery(level) for element in _elements(level, body.optic, body.outline))
    return list(islice(found, MOST_ELEMENTS))


def _elements(level: Level, optic: Optic, outline: Outline) -> list[Element]:
    if isinstance(optic, Lens | Mirror) and optic.focal:
        return [_ideal(optic, optic.focal, Arc.each_of(outline.edges)[0].at(0.5))]
    if not isinstance(optic, Mirror | Glass) or ((grade := grade_of(optic)) and grade.index):
        return []
    chains = [Arc.each_of(chain) for chain in _first_chains(outline)]
    if isinstance(optic, Mirror):
        return [element for chain in chains for element in _mirror_faces(optic, chain)]
    index = float(optic.medium.index(np.array([np.mean(level.wavelengths or D_LINE)]))[0])
    return [lens for chain in chains if (lens := _real_lens(chain, index))]


def _first_chains(outline: Outline) -> list[Floats]:
    stops = (*outline.chain_starts[1:], len(outline.edges))
    spans = zip(outline.chain_starts, stops, strict=True)
    return [outline.edges[first:stop] for first, stop in spans if stop <= _MOST_EDGES]


def _ideal(optic: Lens | Mirror, focal: float, middle: CurvePoint) -> Element:
    sides = (1,) if isinstance(optic, Mirror) and optic.back != "mirror" else (1, -1)
    foci = tuple(Focus(middle.at + 1j * middle.tangent * focal * side, middle.at, 0, focal < 0) for side in sides)
    return Element(f"{'converging' if focal > 0 else 'diverging'} {optic.kind}", focal, foci)


def _runs(arcs: list[Arc], joins: Callable[[Arc, Arc], bool]) -> list[list[Arc]]:
    """Neighbours that `joins` accepts, also across the start of a ring."""
    runs = [[arcs[0]]]
    for arc in arcs[1:]:
        if joins(runs[-1][-1], arc):
            runs[-1].append(arc)
        else:
            runs.append([arc])
    if len(runs) > 1 and arcs[-1].end == arcs[0].start and joins(arcs[-1], arcs[0]):
        runs[0] = runs.pop() + runs[0]
    return runs


def _faces(chain: list[Arc]) -> Iterator[list[Arc]]:
    """Each is straight, one conic, or a smooth curve of many."""
    for smooth in _runs(chain, lambda one, other: one.is_straight == other.is_straight and one.flows_into(other)):
        conics = _runs(smooth, Arc.shares_conic)
        yield from [smooth] if smooth[0].is_straight or len(conics) > _MOST_CONICS else conics


def _mirror_faces(mirror: Mirror, chain: list[Arc]) -> Iterator[Element]:
    for face in _faces(chain):
        middle, foci, is_ring = middle_of(face), face[0].foci(), face[-1].end == face[0].start
        is_conic = all(map(face[0].shares_conic, face))
        if not middle.curvature or (is_ring and not is_conic):
            continue
        vertex, radius = middle.at, 1 / middle.curvature
        is_convex = mirror.back != "mirror" and radius < 0  # The front is on the left.
        sign = -1 if is_convex else 1
        name = "curved mirror" if mirror.back == "mirror" else "convex mirror" if is_convex else "concave mirror"
        if is_conic and len(foci) == 2:
            pair = tuple(Focus(focus, vertex, 0, is_convex) for focus in foci)
            yield Element("elliptical mirror", abs(foci[0] - foci[1]), pair)
        elif is_conic and face[0].weight == 1:
            # The foot of a perpendicular from the focus to a tangent lies on the tangent at the vertex.
            length = cross(middle.tangent, foci[0] - vertex) ** 2 / abs(foci[0] - vertex)
            yield Element("parabolic mirror", sign * length, (Focus(foci[0], vertex, 0, is_convex),))
        else:
            center, length = vertex + 1j * middle.tangent * radius, abs(radius) / 2
            focus = Focus(center, vertex, length) if is_ring else Focus((vertex + center) / 2, vertex)
            name = "round mirror" if is_ring else name
            yield Element(name, sign * length, (focus._replace(is_virtual=is_convex),), center if is_conic else None)


def _real_lens(chain: list[Arc], index: float) -> Element | None:
    """A ring of glass is a lens if two of its faces, not both flat, share an axis."""
    faces = sorted(_faces(chain), key=lambda face: -sum(abs(arc.end - arc.start) for arc in face))
    if len(faces) == 1:
        return _oval(chain, index)
    middles = [middle_of(face) for face in faces[:4]]
    for front in (middle for middle in middles if middle.curvature):
        for back in middles:
            gap = back.at - front.at
            is_across = gap and abs(dot(front.tangent, gap)) <= _OFF_AXIS * abs(gap)
            if is_across and abs(front.tangent + back.tangent) <= _OFF_AXIS:
                # The inside is on the side of the other face, and a face that bends towards it is convex.
                side = np.sign(cross(front.tangent, gap))
                return _thick_lens(front.at, back.at, side * front.curvature, side * back.curvature, index)
    return None


def _oval(chain: list[Arc], index: float) -> Element | None:
    """A ball, or an ellipse along its major axis."""
    if not all(map(chain[0].shares_conic, chain)):
        return None
    foci, rim = chain[0].foci(), chain[0].start
    center, major = sum(foci) / len(foci), sum(abs(rim - focus) for focus in foci) / len(foci)
    offset = foci[0] - center
    axis, curvature = offset / abs(offset) if offset else 1, major / (major**2 - abs(offset) ** 2)
    lens = _thick_lens(center - major * axis, center + major * axis, curvature, curvature, index)
    if offset or not lens:
        return lens
    return Element("ball lens", lens.length, (Focus(center, rim, abs(lens.length), lens.length < 0),))


def _thick_lens(front: complex, back: complex, first: float, second: float, index: float) -> Element | None:
    """From its vertices and the curvatures of its faces, which are positive if convex."""
    powers, reduced = ((index - 1) * first, (index - 1) * second), abs(back - front) / index
    power, axis = sum(powers) - powers[0] * powers[1] * reduced, (back - front) / abs(back - front)
    if abs(power * reduced) < 1e-9:
        return None
    foci = (
        Focus(front - axis * (1 - powers[1] * reduced) / power, front, 0, power < 0),
        Focus(back + axis * (1 - powers[0] * reduced) / power, back, 0, power < 0),
    )
    return Element("converging lens" if power > 0 else "diverging lens", 1 / power, foci)
