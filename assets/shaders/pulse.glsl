// A pulse on one leg: a spark, its fading tail, and a ripple where it reaches a target. Times are in bench units.

uniform float strength;

#ifdef DARKEN
#ifdef VERTEX
void main() { gl_Position = vec4(2.0 * CORNER - 1.0, 0.0, 1.0); }
#else
void main() { fragment = over(vec4(0.0), vec3(0.012, 0.016, 0.03), 0.74 * strength); }
#endif
#else

uniform float now;
const float TAIL = 2.6, RIPPLE = 2.2, HALO = 0.7, RIPPLE_RADIUS = 0.9;

VARYING vec2 local;  // along the leg, and across it
flat VARYING vec4 paint;
flat VARYING vec4 timing;  // the time since the pulse entered and since it left, the leg's length, the halo's radius
flat VARYING float ripple;  // from 0 to 1, or negative

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 times;  // at its start and its end, whether it ends on a target
layout(location = 2) in vec4 light;  // colour, brightness

void main() {
    float span = distance(ends.xy, ends.zw), speed = span / (times.y - times.x);
    float entered = now - times.x, left = now - times.y;
    ripple = times.z > 0.0 && left >= 0.0 && left < RIPPLE ? left / RIPPLE : -1.0;
    float halo = HALO * lineScale * sqrt(light.a);
    float reach = ripple >= 0.0 ? RIPPLE_RADIUS + 0.1 : left < 0.0 ? halo : 0.3 * halo;
    vec2 lit = clamp(vec2(entered - TAIL, entered) * speed, 0.0, span);
    local = vec2(mix(lit.x - reach, lit.y + reach, CORNER.x), (2.0 * CORNER.y - 1.0) * reach);
    paint = light;
    timing = vec4(entered, left, span, halo);
    vec2 point = ends.xy + rotated(local, (ends.zw - ends.xy) / span);
    gl_Position = entered < 0.0 || left > TAIL ? vec4(2.0, 2.0, 2.0, 1.0) : project(vec3(point, 0.0));
}
#else
float bell(float gap, float width) { return exp(-gap * gap / (width * width)); }

void main() {
    float span = timing.z, halo = timing.w, duration = timing.x - timing.y;
    float age = timing.x - local.x / span * duration, thin = max(0.022 * lineScale, 0.9 * pixel);
    float glow = 0.0, core = 0.0;
    if (local.x >= 0.0 && local.x <= span && age >= 0.0) {
        float fading = pow(saturate(1.0 - age / TAIL), 3.0);
        glow = fading * (2.6 * bell(local.y, thin) + 0.7 * bell(local.y, 0.14 * halo));
        core = pow(fading, 4.0) * 1.2 * bell(local.y, thin);
    }
    if (timing.y < 0.0) {
        float gap = distance(local, vec2(timing.x / duration * span, 0.0));
        glow += 3.0 * bell(gap, 0.085 * lineScale) + 1.3 * pow(saturate(1.0 - gap / halo), 3.0);
        core += 5.0 * bell(gap, 0.05 * lineScale);
    }
    if (ripple >= 0.0) {
        float gap = distance(local, vec2(span, 0.0)), rest = 1.0 - ripple;
        float radius = RIPPLE_RADIUS * (1.0 - rest * rest);
        glow += rest * rest * (1.2 * paint.a * bell(gap - radius, 0.03) + 3.0 * rest * bell(gap, 0.25));
        core += 2.0 * pow(rest, 8.0) * bell(gap, 0.14);
    }
    fragment = vec4(1.0 - exp(-strength * paint.a * (glow * paint.rgb + core * mix(paint.rgb, vec3(1.0), 0.6))), 0.0);
}
#endif
#endif
