// One ray of a dense bundle, spread across the gap to its neighbours, so that together they are continuous light.
// Writes linear power per unit of width.

uniform float finest;  // the least half width, in pixels

VARYING vec4 local;       // offset across the ray, and the two signed gaps here; the least half width
VARYING vec3 color;

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 gaps;   // to the next ray at each end, and to the next wavelength
layout(location = 2) in vec4 light;  // linear colour, and the share that arrives
layout(location = 3) in vec4 normals;  // of the surface at each end, or zero

const float STEEPEST = 4.0;

void main() {
    vec2 direction = normalize(ends.zw - ends.xy);
    vec2 end = mix(ends.xy, ends.zw, CORNER.x), gap = mix(gaps.xz, gaps.yw, CORNER.x);
    float least = max(finest * pixelAt(vec3(end, 0.0)) * (1.0 + 0.5 * tilt), 0.016 * lineScale);
    float offset = (2.0 * CORNER.y - 1.0) * max(max(abs(gap.x), abs(gap.y)), least);
    local = vec4(offset, gap, least);
    color = light.rgb * mix(1.0, light.a, CORNER.x);
    // The end lies along its surface.
    vec2 normal = mix(normals.xy, normals.zw, CORNER.x);
    float along = dot(normal, direction), slant = along == 0.0 ? 0.0 : -dot(normal, leftOf(direction)) / along;
    gl_Position = project(vec3(end + offset * (leftOf(direction) + clamp(slant, -STEEPEST, STEEPEST) * direction), 0.0));
}
#else
void main() {
    float spread = 1.0 / max(max(abs(local.y), abs(local.z)), local.w);
    fragment = vec4(color * max(1.0 - abs(local.x) * spread, 0.0) * spread, 0.0);
}
#endif
