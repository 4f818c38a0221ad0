// One ray of light: a hot core, a soft halo, and pulses that drift the way it travels.
// With PATTERNED each colour has its own rhythm of dashes. A GUIDE is the dotted line of a prediction level.
// An ECHO is the light of an earlier step: a thin, dim line.

uniform float drift;    // how strongly the pulses show

VARYING vec2 local;       // along the leg, and across it
flat VARYING vec4 paint;  // colour, glyph
flat VARYING vec3 shape;  // length, one over the reach of the halo, distance from the laser
flat VARYING vec3 power;  // brightness at each end, one over the width of the core

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 light;  // brightness at each end, distance from the laser, reach of the halo

void main() {
    float length_ = distance(ends.xy, ends.zw);
    vec3 direction = vec3((ends.zw - ends.xy) / max(length_, 1e-9), 0.0);
    vec3 end = vec3(mix(ends.xy, ends.zw, CORNER.x), 0.0);
    float size = pixelAt(end), width = max(light.w * lineScale, 2.5 * size);
    float core = max(0.015 * lineScale * (0.55 + 0.45 * min(light.x, 1.0)), 0.75 * size);
    // The rim of a wide halo is too faint to show.
    float shown = width * (1.0 - min(0.0025 * width / (core * max(light.x, light.y)), 0.14) * step(8.0 * core, width));
    local = vec2(mix(-0.45 * width, length_ + 0.45 * width, CORNER.x), (2.0 * CORNER.y - 1.0) * shown);
    paint = color;
    shape = vec3(length_, 1.0 / width, light.z);
    power = vec3(light.xy, 1.0 / core);
    // The ribbon turns about the leg to face the eye.
    vec3 across = normalize(cross(toEye(end), direction));
    gl_Position = project(vec3(ends.xy, 0.0) + local.x * direction + local.y * across);
}
#else
// Red is unbroken; yellow has long dashes, green short ones and blue dots.
float rhythm(float along) {
    float period = paint.a == 1.0 ? 0.8 : paint.a == 2.0 ? 0.36 : 0.16;
    float gap = smoothstep(0.03, 0.05, abs(fract(along / period) - 0.5) * period);
    return paint.a == 0.0 || paint.a > 3.5 ? 1.0 : gap;
}

void main() {
    float away = abs(local.y);
    // The ends are ramps that sum to one, so that two legs in line join with no seam.
    float x = away * power.z, slope = power.z / max(0.9 * x, 1.0);
    float ends = saturate(0.5 + local.x * slope) - saturate(0.5 + (local.x - shape.x) * slope);
    float brightness = mix(power.x, power.y, saturate(local.x / shape.x)) * ends;

    float along = (shape.z + local.x) / lineScale;
    float pulse = fract(along * 0.55 - time * 0.5);
    pulse = pulse * pulse * pulse * saturate((1.0 - pulse) * 14.0);
#if defined(GUIDE)
    float dashes = 1.0 - smoothstep(0.03, 0.045, abs(fract(along * 6.0) - 0.5) / 6.0), heat = 0.2;
#elif defined(PATTERNED)
    float dashes = rhythm(along), heat = 1.0;
#else
    float dashes = 1.0, heat = 1.0;
#endif

    float bell = 1.0 / (1.0 + 0.5 * x * x);
    float core = bell * bell * bell * dashes;
    float rim = saturate(1.0 - away * shape.y);
    float halo = (0.5 * bell * mix(0.5, 1.0, dashes) + 0.4 / (1.0 + 0.2 * x) * (0.4 + 0.6 * rim)) * rim * heat;
    float surge = 1.0 + 0.9 * drift * pulse;
    vec3 light = brightness * surge * (paint.rgb * (3.2 * core + halo * (0.35 + 0.65 * paint.rgb)) + brightness * 1.7 * core * bell * heat);
#ifdef ECHO
    light = brightness * mix(paint.rgb, vec3(1.0), 0.2) * 0.75 * bell * bell * rim;
#endif
    fragment = vec4(saturated(light), 0.0);
}
#endif
