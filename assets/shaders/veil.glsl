// Lays the developed sheets in the plane of the light, so that solids in front of it hide them.

uniform sampler2D sheets;
uniform vec4 bounds;

#ifdef VERTEX
void main() { gl_Position = project(vec3(mix(bounds.xy, bounds.zw, CORNER), 0.0)); }
#else
void main() { fragment = textureLod(sheets, gl_FragCoord.xy / viewport, 0.0); }
#endif
