"""Draws the bench with OpenGL. Start at `renderer.py`; `compositor.py` has the order of the passes."""

import os

# PyOpenGL would ask for errors after every call. The tests turn that back on.
os.environ.setdefault("PYOPENGL_ERROR_CHECKING", "0")
