"""Editing on the field: drawing tools, selection, gizmos, snapping, and the overlay that shows them."""
