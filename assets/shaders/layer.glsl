// Rectangles of a texture that is as large as the view, top row first. It is as simple as overlay.glsl, for the same reason.

uniform sampler2D source;

VARYING vec2 place;

#ifdef VERTEX
layout(location = 0) in vec4 corners;  // as shares of the view

void main() {
    place = mix(corners.xy, corners.zw, CORNER);
    gl_Position = vec4((2.0 * place - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
void main() { fragment = texture(source, place); }
#endif
