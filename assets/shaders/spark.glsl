// A point of light that faces the eye: a glow, and for a spark four fine rays.
// With SUMMED, a row is the light that fell in one place, and its size and brightness are worked out here.

uniform float drift;

VARYING vec2 local;
flat VARYING vec4 paint;  // colour times brightness, strength of the rays

#ifdef VERTEX
#ifdef SUMMED
layout(location = 0) in vec4 sums;  // power; and times that, x, y and how soft it is
layout(location = 1) in vec3 linear;
#else
layout(location = 0) in vec4 spot;  // position, radius
layout(location = 1) in vec4 color;
#endif

void main() {
#ifdef SUMMED
    float brightness = pow(min(sums.x, 1.5), 0.6);
    vec4 spot = vec4(sums.yz / sums.x, 0.0, 0.12 + 0.4 * sqrt(brightness));
    vec4 color = vec4(pow(linear / max(linear.r, max(linear.g, linear.b)), vec3(1.0 / 2.2)) * brightness, 1.0 - sums.w / sums.x);
#endif
    local = 0.94 * (2.0 * CORNER - 1.0);  // The rest is too faint to show.
    paint = color;
    float twinkle = 1.0 + 0.09 * drift * color.a * sin(time * 5.0 + 7.0 * spot.x + 3.0 * spot.y);
    float radius = spot.w * lineScale * twinkle;
    // Brought towards the eye, so that the surface it lies on does not cut it in half.
    gl_Position = project(spot.xyz + (local.x * right + local.y * up) * radius + toEye(spot.xyz) * 0.16);
}
#else
void main() {
    float square = dot(local, local), rim = saturate(1.0 - square);
    vec2 a = abs(local);
    float rays = paint.a * rim * rim / ((1.0 + 2600.0 * a.x * a.y) * (1.0 + 9.0 * square));
    float core = 1.0 / (1.0 + 130.0 * square);
    float peak = max(paint.r, max(paint.g, paint.b));
    vec3 light = paint.rgb * (rim * rim * rim * (0.3 + (0.6 + 1.8 * paint.a) * core) + 1.1 * rays) + peak * paint.a * (3.0 * core * core + 0.5 * rays);
    fragment = vec4(saturated(light), 0.0);
}
#endif
