"""How things look in every view: OpenGL, SVG, the tray and the editor. It needs no OpenGL."""
