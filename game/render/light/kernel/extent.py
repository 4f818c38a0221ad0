"""How much of the field the sheets cover, and where."""

import math

from game.compiled import Ints, Records, compiled
from game.geometry.shapes.outline import Floats
from game.render.light.kernel.vertices import SheetRow

TILE = 0.5
COLUMNS, ROWS = int(16 / TILE), int(9 / TILE)
# As in sheet.glsl: how many half widths an end may stick out, where it lies along a slanting surface.
_STEEPEST = 4.0


@compiled
def measure_sheets(sheets: Records, sizes: Floats) -> tuple[float, float, float, float, float]:
    """Returns the left, bottom, right and top of their rays, and the widest gap.

    Row k of `sizes` gets the area and the length of the first k sheets.
    """
    left, bottom, right, top, widest = math.inf, math.inf, -math.inf, -math.inf, 0.0
    sizes[0, 0] = sizes[0, 1] = area = total = 0.0
    for row in range(len(sheets)):
        sheet: SheetRow = sheets[row]
        start, end = max(abs(sheet.to_ray_0), abs(sheet.to_hue_0)), max(abs(sheet.to_ray_1), abs(sheet.to_hue_1))
        length = math.sqrt((sheet.x1 - sheet.x0) ** 2 + (sheet.y1 - sheet.y0) ** 2)
        area, total, widest = area + length * (start + end), total + length, max(widest, start, end)
        sizes[row + 1, 0], sizes[row + 1, 1] = area, total
        left, right = min(left, sheet.x0, sheet.x1), max(right, sheet.x0, sheet.x1)
        bottom, top = min(bottom, sheet.y0, sheet.y1), max(top, sheet.y0, sheet.y1)
    return left, bottom, right, top, widest


@compiled
def cover_sheets(sheets: Records, least: float, lit: Ints, rectangles: Floats) -> tuple[int, int]:
    """Covers them with upright runs of tiles: left, bottom, right and top. Returns the count of those, and of tiles.

    `least` is the least half width of a sheet. `lit` starts as a zero for each column, and gets a bit for each row.
    """
    for row in range(len(sheets)):
        sheet: SheetRow = sheets[row]
        x, y, dx, dy = sheet.x0 / TILE, sheet.y0 / TILE, (sheet.x1 - sheet.x0) / TILE, (sheet.y1 - sheet.y0) / TILE
        width = max(abs(sheet.to_ray_0), abs(sheet.to_hue_0), abs(sheet.to_ray_1), abs(sheet.to_hue_1), least) / TILE
        # It reaches to the side by its width, and along itself by its slant.
        per_length = 1 / math.sqrt(dx * dx + dy * dy)
        pad_x = width * (abs(dy) + _STEEPEST * abs(dx)) * per_length + least / TILE
        pad_y = width * (abs(dx) + _STEEPEST * abs(dy)) * per_length + least / TILE
        per_x = 1 / math.copysign(max(abs(dx), 1e-9), dx)
        for column in range(max(int(x + min(dx, 0.0) - pad_x), 0), min(int(x + max(dx, 0.0) + pad_x) + 1, COLUMNS)):
            one = y + dy * min(max((column - pad_x - x) * per_x, 0.0), 1.0)
            other = y + dy * min(max((column + 1 + pad_x - x) * per_x, 0.0), 1.0)
            low, high = (
                min(max(int(min(one, other) - pad_y), 0), ROWS),
                min(max(int(max(one, other) + pad_y) + 1, 0), ROWS),
            )
            lit[column] |= (1 << high) - (1 << low)
    count = tiles = 0
    for column in range(COLUMNS):
        for row in range(ROWS):
            if lit[column] >> row & 1:
                if not lit[column] << 1 >> row & 1:
                    rectangles[count, 0], rectangles[count, 2] = column * TILE, (column + 1) * TILE
                    rectangles[count, 1] = row * TILE
                    count += 1
                rectangles[count - 1, 3] = (row + 1) * TILE
                tiles += 1
    return count, tiles
