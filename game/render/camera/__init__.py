"""The projection from field to screen, and its trackball. Plain maths, with no OpenGL."""
