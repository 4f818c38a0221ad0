"""Models (a part's geometry, uploaded) and the draw calls for their shadows, solids, spheres and strokes."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.optics.color import Color
from game.render.gl.device import Device
from game.render.gl.mesh import Mesh
from game.render.gl.resources import packed
from game.render.picture import Shading, Study
from game.render.scene import solids
from game.render.scene.part_geometry import PartGeometry
from game.render.scene.solids import edge_rows
from game.styles.solid import NORMALS, TABLE, Material, Stroke

_MOST_SUBDIVISIONS = 5
_SHADINGS = {Shading.FLAT: " FACETED", Shading.GOURAUD: " GOURAUD", Shading.PER_PIXEL: ""}


@dataclass(frozen=True)
class Pose:
    """Where a model stands, in bench units."""

    at: Point = (0, 0)
    angle: float = 0
    lift: float = 0
    scale: float = 1

    @property
    def on_table(self) -> "Pose":
        return Pose(self.at, self.angle, 0, self.scale) if self.lift else self

    @functools.cached_property
    def uniforms(self) -> dict[str, Any]:
        return {"place": (*self.at, self.lift, self.scale), "turn": unit_vector(self.angle)}


IN_PLACE = Pose()


class Model:
    def __init__(self, device: Device, geometry: PartGeometry) -> None:
        self.style, self.balls = geometry.style, geometry.balls
        self.filled = bool(geometry.polygons or geometry.balls or geometry.tubes)
        self.edges = device.quads(geometry.edges())
        self.outline = device.quads(edge_rows(geometry.silhouettes)) if geometry.silhouettes else self.edges
        self.triangles = device.triangles(geometry.triangles())


Placed = tuple[Model, Pose]


class ModelRenderer:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._sphere = functools.lru_cache(32)(self._make_sphere)

    def shadows(self, placed: Sequence[Placed]) -> None:
        for model, pose in placed:
            self.strokes(model.edges, model.style.shadows, pose.on_table, TABLE)

    def bodies(self, placed: Sequence[Placed]) -> None:
        """Tilted, opaque models are drawn before translucent ones. Flat, later models lie on top."""
        if self._device.tilted:
            placed = sorted(placed, key=lambda each: each[0].style.material.opacity < 1)
        for model, pose in placed:
            opaque = model.style.material.opacity == 1
            if model.filled or self._device.tilted:
                self.solid(model.triangles, pose, opaque=opaque)
            for x, y, radius, material in model.balls:
                cos, sin = unit_vector(pose.angle)
                center = pose.at[0] + cos * x - sin * y, pose.at[1] + sin * x + cos * y
                self._ball(Pose(center, 0, pose.lift, radius), material)
            strokes = (
                NORMALS[model.filled] if self._device.study.normals and model.style.shadow else model.style.strokes
            )
            self.strokes(model.edges, strokes, pose, model.style.top)

    def markings(self, models: Sequence[Model], pose: Pose = IN_PLACE) -> None:
        for model in models:
            self._device.draw("marking", model.triangles, opaque=False, **pose.uniforms)
            self.strokes(model.edges, model.style.strokes, pose, TABLE)

    def solid(self, triangles: Mesh, pose: Pose, *, opaque: bool, glowing: float = 0, tint: Color = (1, 1, 1)) -> None:
        """`tint` multiplies its colour."""
        program = self._device.variant("solid") + _SHADINGS[self._device.study.shading]
        self._device.draw(program, triangles, opaque=opaque, glowing=glowing, tint=tint, **pose.uniforms)

    def strokes(self, edges: Mesh, strokes: tuple[Stroke, ...], pose: Pose, height: float) -> None:
        if strokes:
            program = "strokes" if height == TABLE else self._device.variant("strokes")
            self._device.draw(
                program, edges, copies=len(strokes), styles=_styles(strokes), height=height, **pose.uniforms
            )

    def _ball(self, pose: Pose, material: Material) -> None:
        device, opaque = self._device, material.opacity == 1
        # At play's tessellation the two look alike, and the exact one is cheaper.
        if device.study.ray_traced or device.study == Study():
            program, paint = device.variant("sphere"), (*material.color, material.opacity)
            device.draw(program, device.one_quad, opaque=opaque, paint=paint, gloss=material.gloss, **pose.uniforms)
        else:
            subdivisions = min(device.study.tessellation, _MOST_SUBDIVISIONS)
            self.solid(self._sphere(subdivisions, material), pose, opaque=opaque)

    def _make_sphere(self, subdivisions: int, material: Material) -> Mesh:
        corners = solids.unit_sphere(subdivisions)
        return self._device.triangles(solids.vertices(corners, corners, material))


@functools.lru_cache(256)
def _styles(strokes: tuple[Stroke, ...]) -> bytes:
    return packed([value for stroke in strokes for value in stroke.row()])
