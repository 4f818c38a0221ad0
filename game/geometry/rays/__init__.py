"""What a ray meets, in compiled code.

Every edge wears a skin a few dozen rounding errors thick, and rays stay outside all skins. So a ray always
knows its side of an edge, needs no minimum hit distance, and finds no crack at a joint. docs/tracer.md has the
argument.
"""
