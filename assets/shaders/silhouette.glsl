// Solids in plain black, for the wall mask.

#ifdef VERTEX
layout(location = 0) in vec4 position;

void main() { gl_Position = project(position.xyz); }
#else
void main() { fragment = vec4(0.0, 0.0, 0.0, 1.0); }
#endif
