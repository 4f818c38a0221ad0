// The kept backdrop, with the glow on it. Bright surfaces return more of the light than the dark table does.
#include "glow.glsl"

uniform sampler2D backdrop;

VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = 2.0 * CORNER - 1.0;
    gl_Position = vec4(place, 0.0, 1.0);
}
#else
void main() {
    vec3 surface = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb;
    fragment = vec4(surface + glowAt(vec4(place, 0.0, 1.0)) * ((2.0 + 2.2 * tilt) * surface + 0.3 * bloom), 1.0);
}
#endif
