// Smooth bands along edges, with round joints. Each instance draws one stroke of a style.
#include "glow.glsl"

uniform vec4 styles[24];  // four to a stroke: see Stroke.row
uniform vec4 place;
uniform vec2 turn;
uniform float height;

VARYING vec2 local;         // along the edge, and to its left
flat VARYING vec4 joints;   // the slope of the mitre at each end, and whether there is one
flat VARYING vec4 span;     // length, distance along the chain, normal
flat VARYING vec4 band;     // from, to, fade, whether on both sides
flat VARYING vec4 color;
flat VARYING vec3 dash;
VARYING vec4 beside;

#ifdef VERTEX
layout(location = 0) in vec4 edge;    // start, direction
layout(location = 1) in vec4 extent;  // length, distance along the chain, turn at each end
layout(location = 2) in vec2 joined;

void main() {
    int style = 4 * gl_InstanceID;
    band = styles[style] * vec4(lineScale, lineScale, 1.0, 1.0);
    vec2 direction = rotated(edge.zw, turn), left = leftOf(direction);
    vec2 start = rotated(edge.xy, turn) + place.xy - normalize(LAMP.xy) * styles[style + 3].x * lineScale;

    float margin = (1.5 + 1.5 * tilt) * pixelAt(vec3(start + CORNER.x * extent.x * direction, height));
    float reach = max(abs(band.x), abs(band.y)) + margin;
    vec2 sides = band.w > 0.0 ? vec2(-reach, reach) : vec2(min(band.x, band.y) - margin, max(band.x, band.y) + margin);
    vec2 past = reach * mix(vec2(1.0), min(abs(extent.zw) + 0.01, 1.0), joined);
    local = mix(vec2(-past.x, sides.x), vec2(extent.x + past.y, sides.y), CORNER);

    joints = vec4(extent.zw, joined);
    span = vec4(extent.xy, -left);
    dash = styles[style + 2].xyz * vec3(lineScale, 1.0, 1.0);
    color = styles[style + 1];
    // The normal turns half way to each neighbour's, so that a curve shines evenly.
    vec2 lean = extent.zw * step(abs(extent.zw), vec2(0.22));
    float facing = dot(normalize(-left + 0.5 * (lean.y - lean.x) * direction), normalize(LAMP.xy));
    color.rgb *= 1.0 + 0.55 * styles[style + 2].w * facing;

    vec3 point = vec3(start + local.x * direction + local.y * left, height + place.z);
    beside = project(vec3(point.xy, 0.0));
    gl_Position = project(point);
    gl_Position.z -= 1e-4 * gl_Position.w;
}
#else
void main() {
    float beyond = max(max(-local.x, local.x - span.x), 0.0);
    float away = length(vec2(beyond, local.y));
    vec2 outward = (vec2(beyond, abs(local.y)) + vec2(0.0, 1e-6)) / (away + 1e-6);
    vec2 size = vec2(length(vec2(dFdx(local.x), dFdy(local.x))), length(vec2(dFdx(local.y), dFdy(local.y))));
    float blur = length(outward * size);

    // Past the mitre, the pixel is the neighbour's.
    vec2 inside = vec2(local.x, span.x - local.x) - joints.xy * local.y;
    if (min(inside.x * joints.z + 1e-5, inside.y * joints.w - 1e-5 * joints.w + 1e-12) < 0.0) discard;

    float offset = band.w > 0.0 || local.y > 0.0 ? away : -away;
    float from = band.w > 0.0 && band.x == 0.0 ? -band.y : band.x;
    float half_ = 0.5 * abs(band.y - from), drawn = max(half_, 0.5 * blur);
    float cover = coverage(abs(offset - 0.5 * (from + band.y)) - drawn, blur) * sqrt(half_ / drawn);
    // A band on one side stops square at an open end.
    float open = local.x < 0.0 ? 1.0 - joints.z : 1.0 - joints.w;
    cover *= mix(1.0, coverage(beyond - 0.5 * size.x, size.x), open * (1.0 - band.w));

    float faded = 1.0 - band.z * saturate((offset - band.x) / (band.y - band.x));
    float phase = abs(fract((span.y + local.x + dash.z * local.y) / dash.x) - 0.5);
    cover *= dash.y < 1.0 ? coverage((phase - 0.5 * dash.y) * dash.x, size.x * (1.0 + 0.4 * abs(dash.z))) : 1.0;

    vec3 paint = color.rgb + glowAt(beside) * (1.3 * color.rgb + 0.25) * max(1.0 - 0.7 * color.rgb, 0.0);
#ifdef NORMALS
    paint = vec3(span.zw * (band.w > 0.0 && local.y > 0.0 ? -0.5 : 0.5) + 0.5, 0.5);
#endif
    fragment = vec4(paint, 1.0) * (color.a * cover * faded * faded);
}
#endif
