// One ray of light: a hot core, a soft halo, and pulses that drift the way it travels.

uniform float drift;    // how strongly the pulses show
uniform float pattern;  // how deeply each colour's own rhythm of dashes cuts the beam
uniform float dotted;   // a guide, not yet light

VARYING vec2 local;       // along the leg, and across it
flat VARYING vec4 paint;  // colour, glyph
flat VARYING vec4 shape;  // length, reach of the halo, distance from the laser, share of core
flat VARYING vec3 power;  // brightness at each end, the width of the core

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 light;  // brightness at each end, distance from the laser, share of core
layout(location = 3) in float reach;

void main() {
    float length_ = distance(ends.xy, ends.zw);
    vec3 direction = vec3((ends.zw - ends.xy) / max(length_, 1e-9), 0.0);
    vec3 end = vec3(mix(ends.xy, ends.zw, CORNER.x), 0.0);
    float size = pixelAt(end), width = max(reach * slender, 2.5 * size);
    local = vec2(mix(-0.5 * width, length_ + 0.5 * width, CORNER.x), (2.0 * CORNER.y - 1.0) * width);
    paint = color;
    shape = vec4(length_, width, light.zw);
    power = vec3(light.xy, max(0.0135 * slender * (0.55 + 0.45 * min(light.x, 1.0)), 0.75 * size));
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
    float ramp = max(0.5 * away, 0.5 * power.z);
    float ends = saturate(0.5 + 0.5 * local.x / ramp) - saturate(0.5 + 0.5 * (local.x - shape.x) / ramp);
    float brightness = mix(power.x, power.y, saturate(local.x / shape.x)) * ends;

    float along = (shape.z + local.x) / slender;
    float pulse = fract(along * 0.55 - time * 0.5);
    pulse = pulse * pulse * pulse * saturate((1.0 - pulse) * 14.0);
    float dashes = mix(1.0, rhythm(along - 0.5 * time * drift), pattern);
    dashes = mix(dashes, smoothstep(0.045, 0.03, abs(fract(along * 6.0) - 0.5) / 6.0), dotted);

    float x = away / power.z, bell = 1.0 / (1.0 + 0.5 * x * x);
    float core = bell * bell * bell * shape.w * dashes;
    float rim = saturate(1.0 - away / shape.y);
    float halo = (0.5 * bell * mix(0.5, 1.0, dashes) * shape.w + 0.3 / (1.0 + 0.22 * x) * rim) * rim * (1.0 - 0.85 * dotted);
    float surge = 1.0 + 0.9 * drift * pulse;
    vec3 light = brightness * surge * (paint.rgb * (3.2 * core + halo) + brightness * 1.1 * core * bell * (1.0 - dotted));
    fragment = vec4(1.0 - exp(-light), 0.0);
}
#endif
