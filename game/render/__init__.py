"""Everything OpenGL: the camera, beams and solids."""
