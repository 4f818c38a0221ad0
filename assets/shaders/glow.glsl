// The blurred light: what falls on surfaces near a beam, and what blooms round it.

uniform sampler2D glow;

#ifdef LIT
vec3 glowAt(vec4 clip) { return textureLod(glow, clip.xy / clip.w * 0.5 + 0.5, 0.0).rgb; }
#else
vec3 glowAt(vec4 clip) { return vec3(0.0); }
#endif
