"""Playing a level. `session`, `controller` and all that they import run without OpenGL."""
