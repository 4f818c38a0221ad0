"""How a piece follows the pointer: collision, and snapping to the grid and to faces."""
