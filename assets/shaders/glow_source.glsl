// Light as the source of the glow, in a small buffer of unbounded floats: a line for each row of beam.glsl.

uniform float texel;  // in pixels of the view
uniform float gain;

VARYING float across;
flat VARYING vec3 color;

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 hue;
layout(location = 2) in vec4 light;  // brightness at each end

void main() {
    vec3 end = vec3(mix(ends.xy, ends.zw, CORNER.x), 0.0), direction = vec3(normalize(ends.zw - ends.xy), 0.0);
    across = 2.0 * CORNER.y - 1.0;
    color = gain * hue.rgb * hue.rgb * pow(0.5 * (light.x + light.y), 1.3);
    gl_Position = project(end + across * 1.5 * texel * pixelAt(end) * normalize(cross(toEye(end), direction)));
}
#else
void main() { fragment = vec4(color * (1.0 - abs(across)), 0.0); }
#endif
