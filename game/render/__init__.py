"""Everything OpenGL: the camera, beams and solids."""

import os

# PyOpenGL would ask for errors after every call. The tests turn that back on.
os.environ.setdefault("PYOPENGL_ERROR_CHECKING", "0")
