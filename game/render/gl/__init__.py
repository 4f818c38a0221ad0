"""Thin wrappers over OpenGL: the context, shader programs, framebuffers, meshes and draw calls."""
