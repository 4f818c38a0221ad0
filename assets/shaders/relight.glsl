// The kept backdrop. With LIT, only its table and a fringe, with the glow on them: bright surfaces return more of the
// light than the dark table does.
#include "glow.glsl"

uniform sampler2D backdrop;

const float FRINGE = 0.7;

VARYING vec2 point;

#ifdef VERTEX
void main() {
    point = mix(vec2(-FRINGE), field + FRINGE, CORNER);
#ifdef LIT
    gl_Position = project(vec3(point, 0.0));
#else
    gl_Position = vec4(2.0 * CORNER - 1.0, 0.0, 1.0);
#endif
}
#else
void main() {
    // The backdrop is upside down, and so is the tilted scene.
    vec2 texel = vec2(gl_FragCoord.x, tilt > 0.0 ? gl_FragCoord.y : viewport.y - gl_FragCoord.y);
    vec3 surface = texelFetch(backdrop, ivec2(texel), 0).rgb;
    vec2 inside = clamp(min(point, field - point) / FRINGE + 1.0, 0.0, 1.0);
    vec3 light = glowAt(vec4(2.0 * gl_FragCoord.xy / viewport - 1.0, 0.0, 1.0)) * inside.x * inside.y;
    // Only the light itself may reach white.
    vec3 returned = (2.0 + 2.2 * tilt) * min(surface, 0.24) * (1.0 - surface);
    fragment = vec4(surface + light * (returned + 0.3 * bloom), 1.0);
}
#endif
