"""Figures on the graphics card, and the passes that draw them."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.render.gl.device import Device
from game.render.gl.mesh import Mesh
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
    def uniforms(self) -> dict[str, Any]:
        return {"place": (*self.at, self.lift, self.scale), "turn": unit_vector(self.angle)}


IN_PLACE = Pose()


class Model:
    def __init__(self, stage: Device, geometry: PartGeometry) -> None:
        self.style, self.balls = geometry.style, geometry.balls
        self.filled = bool(geometry.polygons or geometry.balls or geometry.tubes)
        self.edges = stage.quads(geometry.edges())
        self.outline = stage.quads(edge_rows(geometry.silhouettes)) if geometry.silhouettes else self.edges
        self.triangles = stage.triangles(geometry.triangles())


Placed = tuple[Model, Pose]


class ModelRenderer:
    def __init__(self, stage: Device) -> None:
        self._stage = stage
        self._sphere = functools.lru_cache(32)(self._make_sphere)

    def shadows(self, placed: Sequence[Placed]) -> None:
        for model, pose in placed:
            self.strokes(model.edges, model.style.shadows, pose, TABLE)

    def bodies(self, placed: Sequence[Placed]) -> None:
        """Tilted, what is opaque goes first, for the rest to show it through. Flat, later models lie on top."""
        if self._stage.tilted:
            placed = sorted(placed, key=lambda each: each[0].style.material.opacity < 1)
        for model, pose in placed:
            opaque = model.style.material.opacity == 1
            if model.filled or self._stage.tilted:
                self.solid(model.triangles, pose, opaque=opaque)
            for x, y, radius, material in model.balls:
                cos, sin = unit_vector(pose.angle)
                center = pose.at[0] + cos * x - sin * y, pose.at[1] + sin * x + cos * y
                self._ball(Pose(center, 0, pose.lift, radius), material)
            strokes = NORMALS[model.filled] if self._stage.study.normals and model.style.shadow else model.style.strokes
            self.strokes(model.edges, strokes, pose, model.style.top)

    def solid(self, triangles: Mesh, pose: Pose, *, opaque: bool, glowing: float = 0) -> None:
        program = self._stage.variant("solid") + _SHADINGS[self._stage.study.shading]
        self._stage.draw(program, triangles, opaque=opaque, glowing=glowing, **pose.uniforms)

    def strokes(self, edges: Mesh, strokes: tuple[Stroke, ...], pose: Pose, height: float) -> None:
        if strokes:
            on_table = height == TABLE
            program = "strokes" if on_table else self._stage.variant("strokes")
            self._stage.draw(
                program, edges, copies=len(strokes), styles=_styles(strokes), height=height, **pose.uniforms
            )

    def _ball(self, pose: Pose, material: Material) -> None:
        stage, opaque = self._stage, material.opacity == 1
        # From straight above the two style alike, and the exact one is cheaper.
        if stage.study.ray_traced or (stage.study == Study() and not stage.tilted):
            program, paint = stage.variant("sphere"), (*material.color, material.opacity)
            stage.draw(program, stage.one_quad, opaque=opaque, paint=paint, gloss=material.gloss, **pose.uniforms)
        else:
            subdivisions = min(stage.study.tessellation, _MOST_SUBDIVISIONS)
            self.solid(self._sphere(subdivisions, material), pose, opaque=opaque)

    def _make_sphere(self, subdivisions: int, material: Material) -> Mesh:
        corners = solids.unit_sphere(subdivisions)
        return self._stage.triangles(solids.vertices(corners, corners, material))


@functools.lru_cache(256)
def _styles(strokes: tuple[Stroke, ...]) -> tuple[float, ...]:
    return tuple(value for stroke in strokes for value in stroke.row())
