// A texture stretched over the view. Software OpenGL has a fast path for a shader this simple.

uniform sampler2D source;
uniform float flipped;

VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = vec2(CORNER.x, abs(flipped - CORNER.y));
    gl_Position = vec4(2.0 * CORNER - 1.0, 0.0, 1.0);
}
#else
void main() { fragment = texture(source, place); }
#endif
