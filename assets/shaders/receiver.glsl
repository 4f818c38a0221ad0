// Targets, sensors, gates and gems, as dials. Lengths are in radii of the receiver.
// With AURA, only the glow round one that is lit or tripped, which is wide and must be cheap.
#include "glyph.glsl"

const float PI = 3.14159265, AURA_LINES = 26.0;
const float TARGET = 0.0, GATE = 1.0, SENSOR = 2.0, GEM = 3.0;

VARYING vec2 local;
flat VARYING vec4 paint;   // colour, glyph
flat VARYING vec4 status;  // fill, lit, fault, how much of the crystal is there
flat VARYING vec4 rules;   // facing (a direction, or zero), order, whether it has an upper limit
flat VARYING vec2 form;    // kind, the width of a line

#ifdef VERTEX
layout(location = 0) in vec4 spot;  // x, y, radius, kind
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 state;
layout(location = 3) in vec4 asks;

void main() {
    paint = color, status = state, rules = asks;
    form = vec2(spot.w, min(0.022 * lineScale / spot.z, 0.16));
    paint.rgb = mix(color.rgb, vec3(1.0, 0.33, 0.38), state.z);
#ifdef AURA
    local = (2.0 * CORNER - 1.0) * (1.0 + AURA_LINES * form.y) * max(state.y, state.z);
#else
    local = (2.0 * CORNER - 1.0) * (1.0 + (asks.z > 0.0 ? 13.5 : asks == vec4(0.0) ? 5.5 : 8.5) * form.y + 1.5 * pixel / spot.z);
#endif
    gl_Position = project(vec3(spot.xy + local * spot.z, TABLE));
}
#elif defined(AURA)
void main() {
    float outside = length(local) - 1.0;
    float left = saturate(1.0 - (form.x == GATE ? max(outside, -3.0 * outside) : outside) / (AURA_LINES * form.y));
    fragment = vec4(paint.rgb * 0.4 * left * left * left, 0.0);
}
#else
float size;

float ring(float radius, float width) { return coverage(abs(length(local) - radius) - 0.5 * width, size); }

// The share of the way round, clockwise from the top.
float around() { return fract(atan(local.x, local.y) / (2.0 * PI)); }

float dashes(float count, float share) {
    return coverage((abs(fract(around() * count) - 0.5) - 0.5 * share) * 2.0 * PI / count, size);
}

vec4 crystal(vec4 below, vec3 color) {
    vec2 a = abs(local);
    bool gem = form.x == GEM;
    float extent = gem ? 0.8 * a.x + 0.6 * a.y : max(a.x, 0.5 * a.x + 0.866 * a.y);
    float outer = gem ? 0.6 : 0.66, inner = gem ? 0.26 : 0.42;
    vec2 slope = sign(local) * (gem ? vec2(0.8, 0.6) : a.x > 1.732 * a.y ? vec2(1.0, 0.0) : vec2(0.5, 0.866));
    float facet = mix(0.78 + 0.45 * dot(slope, LAMP.xy), 1.0, coverage(extent - inner, size));
    float filled = coverage(local.y - mix(-0.85, 0.85, status.x), size);
    vec3 body = color * facet * mix(0.4, 0.85, filled) + status.y * facet * (0.5 - 0.35 * extent);
    body = mix(body, mix(color, vec3(1.0), 0.4), 0.8 * coverage(abs(extent - outer) - 0.03, size));
    return over(below, body, coverage(extent - outer - 0.02, size) * status.w);
}

void main() {
    size = length(fwidth(local)) * 0.75;
    float radius = length(local), line = form.y, kind = form.x;
    vec3 color = paint.rgb;
    vec3 bright = mix(color, vec3(1.0), 0.2 + 0.3 * status.y);

    vec4 image = vec4(0.0);
    if (kind == TARGET || kind == SENSOR) image = over(image, vec3(0.025, 0.03, 0.045) + 0.07 * color, coverage(radius - 1.0, size));

    if (kind == SENSOR) {
        float stripes = coverage((abs(fract((local.x + local.y) * 1.6) - 0.5) - 0.25) / 2.26, size);
        image = over(image, color, ring(0.8, 0.4) * mix(0.12, 0.85, stripes));
        image = over(image, color, ring(1.0, line));
        float bar = max(abs(local.x) - 0.38, abs(local.y) - 0.09);
        image = over(image, bright, coverage(paint.a < 5.0 ? glyphDistance(local / 0.36, paint.a) * 0.36 : bar, size));
    } else if (kind == GEM) {
        image = over(image, color, 0.5 * ring(1.05, 0.7 * line) * dashes(16.0, 0.35));
        image = crystal(image, color);
    } else if (kind == GATE) {
        // Dark beneath its ring and its glyph, which may lie in light of their own colour.
        image = over(image, 0.1 * color, 0.7 * max(ring(1.0 + 1.2 * line, 7.5 * line), coverage(0.32 * glyphDistance(local / 0.32, paint.a) - 0.16, size)));
        image = over(image, color, coverage(radius - 1.0, size) * (0.04 + 0.08 * status.x));
        image = over(image, bright, ring(1.0, 2.0 * line) * dashes(4.0, 0.62));
    } else {
        image = over(image, bright, ring(1.0, 1.15 * line));
        image = crystal(image, color);
    }
    if (kind != SENSOR) {
        vec3 ink = kind == GATE ? bright : mix(bright, 0.22 * color, smoothstep(0.45, 0.6, status.x));
        float glyph = kind == GEM ? 0.2 : 0.32;
        image = over(image, ink, coverage(glyphDistance(local / glyph, paint.a) * glyph, size) * status.w);
    }
    if (kind != GEM) {
        float gauge = ring(1.0 + 3.4 * line, 1.7 * line), full = status.x >= 1.0 ? 1.0 : coverage((around() - status.x) * 2.0 * PI, size);
        image = over(image, mix(color, bright, full), gauge * mix(kind == TARGET ? 0.24 : 0.0, 1.0, full * step(0.005, status.x)));
        image = over(image, color, 0.6 * rules.w * ring(1.0 + 6.0 * line, 0.8 * line) * dashes(20.0, 0.55));
    }
    if (rules.xy != vec2(0.0)) {
        float hood = coverage(dot(local, rules.xy), size);
        image = over(image, vec3(0.42, 0.46, 0.55), hood * ring(1.0 + 3.2 * line, 8.0 * line));
        image = over(image, vec3(0.2, 0.225, 0.285), coverage(dot(local, rules.xy) + 0.7 * line, size) * ring(1.0 + 3.2 * line, 6.4 * line));
    }
    if (rules.z > 0.0) {
        // One pip for each place in the order, in an arc over the top. A dark band keeps them clear of a mirror or a beam.
        float orbit = 1.0 + 9.0 * line, pitch = min(5.6 * line / orbit, 2.0 * PI / rules.z), half_ = 0.5 * (rules.z - 1.0);
        float along = clamp(atan(local.x, local.y) / pitch + half_, 0.0, rules.z - 1.0);
        float band = (along - half_) * pitch, angle = (round(along) - half_) * pitch;
        image = over(image, vec3(0.025, 0.03, 0.045), coverage(distance(local, orbit * vec2(sin(band), cos(band))) - 4.2 * line, size));
        image = over(image, bright, coverage(distance(local, orbit * vec2(sin(angle), cos(angle))) - 1.9 * line, size));
    }
    fragment = image;
}
#endif
