// One round-ended stretch of a line in a sign, which faces the eye.

VARYING vec2 local;  // along the stretch, and across it
flat VARYING vec4 paint;
flat VARYING float span;

#ifdef VERTEX
layout(location = 0) in vec4 anchor;  // position, heading on the field or zero
layout(location = 1) in vec4 ends;
layout(location = 2) in vec4 ink;  // colour, half the width

void main() {
    vec3 center = vec3(anchor.xy, 0.0), heading = vec3(anchor.zw, 0.0);
    vec2 seen = vec2(dot(heading, right), dot(heading, up));
    vec2 turn = length(seen) > 1e-4 ? normalize(seen) : vec2(1.0, 0.0);
    span = distance(ends.xy, ends.zw);
    vec2 along = span > 0.0 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0);
    local = (2.0 * CORNER - 1.0) * (ink.a + pixelAt(center) / lineScale) + vec2(CORNER.x * span, 0.0);
    paint = ink;
    vec2 point = rotated(ends.xy + rotated(local, along), turn) * lineScale;
    gl_Position = project(center + point.x * right + point.y * up);
}
#else
void main() {
    float gap = length(local - vec2(clamp(local.x, 0.0, span), 0.0)) - paint.a;
    fragment = over(vec4(0.0), paint.rgb, coverage(gap, length(dFdx(local))));
}
#endif
