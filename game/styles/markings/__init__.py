"""Flat drawings on and above the table: boards, rails, wires, switches and ghosts. OpenGL and SVG share them."""
