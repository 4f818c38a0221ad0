// A glyph that faces the eye, with a dark outline. The cross, which marks a cut beam, also gets a ring.
#include "glyph.glsl"

VARYING vec2 local;
flat VARYING vec4 paint;  // colour, glyph

#ifdef VERTEX
layout(location = 0) in vec4 spot;  // position, radius
layout(location = 1) in vec4 color;

void main() {
    local = (2.0 * CORNER - 1.0) * 2.4;
    paint = color;
    gl_Position = project(spot.xyz + (local.x * right + local.y * up) * spot.w * lineScale);
}
#else
void main() {
    float size = length(dFdx(local)), shape = glyphDistance(local, paint.a), backing = shape - 0.45;
    if (paint.a == 5.0) {
        shape = min(shape, abs(length(local) - 1.7) - 0.18);
        backing = length(local) - 2.1;
    }
    fragment = over(over(vec4(0.0), vec3(0.02, 0.03, 0.05), 0.85 * coverage(backing, size)), paint.rgb, coverage(shape, size));
}
#endif
