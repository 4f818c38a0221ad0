// Tone-maps the summed sheets of light: exposure, then gamma.
// What is too bright for its colour turns white.

uniform sampler2D light;

#ifdef VERTEX
layout(location = 0) in vec4 bounds;

void main() { gl_Position = project(vec3(mix(bounds.xy, bounds.zw, CORNER), 0.0)); }
#else
void main() {
    vec3 sum = min(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb, 6e4);  // 16-bit floats may overflow.
    float peak = max(max(sum.r, sum.g), max(sum.b, 1e-9));
    float exposed = 0.48 * sqrt(peak) + 1.05 * peak;
    exposed *= 1.0 + 0.6 * exposed;
    float brightness = exposed / (1.0 + exposed);
    // Dim light keeps a deeper hue than gamma would give it, or it would look muddy on the grey table.
    vec3 hue = mix(sum / peak, sqrt(sum / peak), 0.25 + 0.75 * brightness);
    fragment = vec4(mix(hue, vec3(1.0), peak / (peak + 9.0)) * brightness, 0.0);
}
#endif
