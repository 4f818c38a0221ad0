// Shows the summed sheets of light: exposure and gamma come last. What is too bright for its colour turns white.

uniform sampler2D light;
uniform vec4 bounds;

#ifdef VERTEX
void main() { gl_Position = project(vec3(mix(bounds.xy, bounds.zw, CORNER), 0.0)); }
#else
void main() {
#ifdef SAME_SIZE
    vec3 sum = texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb;
#else
    vec3 sum = textureLod(light, gl_FragCoord.xy / viewport, 0.0).rgb;
#endif
    vec3 exposed = sqrt(sum) + 0.012 * (sum.r + sum.g + sum.b);
    exposed *= 1.0 + 0.45 * exposed;
    fragment = vec4(exposed / (1.0 + exposed), 0.0);
}
#endif
