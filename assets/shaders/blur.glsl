// One step of the glow's pyramid: four bilinear taps. With TONE, the last step, which tone-maps.

uniform sampler2D source;
uniform vec3 taps;  // how far apart, and their weight

VARYING vec2 place;

#ifdef VERTEX
void main() {
    place = CORNER;
    gl_Position = vec4(2.0 * CORNER - 1.0, 0.0, 1.0);
}
#else
vec3 tap(float x, float y) { return textureLod(source, place + taps.xy * vec2(x, y), 0.0).rgb; }

void main() {
    vec3 sum = (tap(1.0, 1.0) + tap(-1.0, 1.0) + tap(1.0, -1.0) + tap(-1.0, -1.0)) * 0.25 * taps.z;
    sum = min(sum, 1e3);  // Far past white, and far from where 16-bit floats overflow.
#ifdef TONE
    float peak = max(sum.r, max(sum.g, sum.b));
    sum /= 0.2 + 0.3 * sqrt(peak) + 2.0 * peak;
#endif
    fragment = vec4(sum, 1.0);
}
#endif
