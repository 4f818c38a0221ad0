// The optical table: brushed steel with a hole at every unit, on a slab. With SLAB, the slab's sides.

uniform sampler2D grain;

const float BORDER = 0.1, THICKNESS = 0.42;

VARYING vec3 point;
flat VARYING vec2 outward;

#ifdef VERTEX
void main() {
#ifdef SLAB
    vec2 sides[4] = vec2[](vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1));
    outward = sides[gl_InstanceID];
    vec2 corner = outward + (2.0 * CORNER.x - 1.0) * leftOf(outward);
    point = vec3(0.5 * field + corner * (0.5 * field + BORDER - 0.02), TABLE - THICKNESS * CORNER.y);
    if (dot(vec3(outward, 0.0), toEye(vec3(0.5 * field + outward * (0.5 * field + BORDER), TABLE))) <= 0.0) point.z = TABLE;
#else
    outward = vec2(0.0);
    point = vec3(mix(vec2(-BORDER - 0.03), field + BORDER + 0.03, CORNER), TABLE);
#endif
    gl_Position = project(point);
}
#elif defined(SLAB)
uniform vec3 room;

void main() {
    float depth = (TABLE - point.z) / THICKNESS;
    vec3 color = vec3(0.085, 0.098, 0.13) * (1.0 + 0.35 * dot(outward, LAMP.xy));
    fragment = vec4(mix(color, room, depth * depth), 1.0);
}
#else
uniform vec3 room;
uniform float drilled;  // 0 under a board, whose holes must be the only ones

void main() {
    float size = max(fwidth(point.y), fwidth(point.x));
    vec2 fromCentre = point.xy - 0.5 * field;
    vec2 outside = abs(fromCentre) - 0.5 * field;
    float edge = max(outside.x, outside.y);

    vec2 pool = fromCentre / field - vec2(-0.08, 0.1);
    float shade = (1.12 - 0.75 * dot(pool, pool)) * (0.9 + 0.2 * textureLod(grain, point.xy * vec2(0.11, 0.2), 0.0).r);

    vec2 cell = fract(point.xy + 0.5) - 0.5;
    float hole = length(cell) - 0.034;
    float lip = coverage(abs(hole - 0.008) - 0.008, size) * (0.22 + 7.0 * (cell.x - cell.y));
    shade *= 1.0 + (lip - 0.55 * coverage(hole, size)) * step(edge, -0.3) * drilled;

    // The field ends at a fine bright line, and a darker rail runs round it.
    shade = mix(shade, 0.8, coverage(-edge, size)) + 0.9 * coverage(abs(edge - 0.006) - 0.006, size) * min(0.012 / size, 1.0);
    vec3 color = vec3(0.062, 0.077, 0.112) * (1.0 + 0.3 * tilt) * shade;
    vec2 corner = max(outside - (BORDER - 0.07), 0.0);
    fragment = vec4(mix(room, color, coverage(length(corner) - 0.07, size)), 1.0);
}
#endif
