// Lays the tone-mapped sheets in the plane of the light, so that solids in front of it hide them.
// FLAT is as simple as overlay.glsl, for the same reason.

uniform sampler2D sheets;

VARYING vec2 place;

#ifdef VERTEX
layout(location = 0) in vec4 bounds;

void main() {
    gl_Position = project(vec3(mix(bounds.xy, bounds.zw, CORNER), 0.0));
#ifdef FLAT
    gl_Position /= gl_Position.w;
    place = 0.5 + 0.5 * gl_Position.xy;
#endif
}
#elif defined(FLAT)
void main() { fragment = texture(sheets, place); }
#else
void main() { fragment = textureLod(sheets, gl_FragCoord.xy / viewport, 0.0); }
#endif
