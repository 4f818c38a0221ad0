// Lit triangles: shaded at each pixel, at each vertex (GOURAUD), or with one normal a face (FACETED).
#include "shade.glsl"

uniform vec4 place;  // x, y, lift, scale
uniform vec2 turn;
uniform float glowing;
uniform vec3 tint;

VARYING vec3 point;
VARYING vec4 surface;  // normal, gloss
VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec4 position;  // and thickness
layout(location = 1) in vec4 normal;    // and gloss
layout(location = 2) in vec4 color;

void main() {
    vec3 own = position.xyz * place.w + normal.xyz * position.w * lineScale;
    point = vec3(rotated(own.xy, turn), own.z) + place.xyz;
    surface = vec4(normalize(vec3(rotated(normal.xy, turn), normal.z)), normal.w);
    paint = color * vec4(tint, 1.0);
#ifdef GOURAUD
    paint = shade(point, surface.xyz, paint, surface.w);
#endif
    gl_Position = project(point);
}
#else
void main() {
#ifdef FACETED
    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
    normal *= sign(dot(normal, surface.xyz));
#else
    vec3 normal = normalize(surface.xyz);
#endif
    if (point.z < TABLE - 0.001 || dot(surface.xyz, toEye(point)) < -0.06) discard;
#ifdef GOURAUD
    fragment = paint;
#else
    fragment = shade(point, normal, paint, surface.w);
#endif
    // A crystal shines from within, most where it is seen square on.
    float square = dot(normal, toEye(point));
    fragment.rgb += glowing * fragment.a * (paint.rgb * (0.6 + square) + 0.45 * glowing * square * square * square);
}
#endif
