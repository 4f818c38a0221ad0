"""The zoom and pan that show a level's opening view."""

from dataclasses import replace

from game.geometry.shapes.outline import Point
from game.render.camera.camera import LEAST_ZOOM, MOST_ZOOM, Camera

View = tuple[Point, Point] | None
"""Two opposite corners, or None for the whole field."""


def framed(camera: Camera, view: View, *, any_zoom: bool = False) -> Camera:
    """Reset, so that the view just fits its room."""
    if view is None:
        return camera.reset()
    (x0, y0), (x1, y1) = view
    (width, height), (across, up) = camera.field, camera.room
    zoom = min(across / abs(x1 - x0), up / abs(y1 - y0)) / min(across / width, up / height)
    pan = (x0 + x1 - width) / 2, (y0 + y1 - height) / 2
    return replace(camera.reset(), zoom=zoom if any_zoom else min(max(zoom, LEAST_ZOOM), MOST_ZOOM), pan=pan)
