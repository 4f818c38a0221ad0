"""Playing a level. Start at `screen`. `session` and `input` run without OpenGL."""
