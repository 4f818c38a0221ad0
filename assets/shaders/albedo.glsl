// Gives the cached backdrop an alpha, to be laid over the glow: it lets through as much as each surface reflects.
// Bright surfaces reflect more than the dark table does, and the background beyond a fringe reflects none.

uniform sampler2D backdrop;

const float FRINGE = 0.7;

VARYING vec2 point;

#ifdef VERTEX
void main() {
    point = mix(vec2(-FRINGE), field + FRINGE, CORNER);
    gl_Position = project(vec3(point, 0.0));
}
#else
void main() {
    vec3 surface = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb;
    vec2 inside = clamp(min(point, field - point) / FRINGE + 1.0, 0.0, 1.0);
    // Only the light itself may reach white.
    float grey = dot(surface, vec3(1.0 / 3.0)), returned = (2.0 + 2.2 * tilt) * min(grey, 0.24) * (1.0 - grey);
    fragment = vec4(surface, 1.0 - inside.x * inside.y * (returned + 0.3 * bloom));
}
#endif
