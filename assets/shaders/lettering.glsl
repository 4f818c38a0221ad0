// A glyph on the field, or with HALO the dark rim that keeps it readable over light.

uniform sampler2D glyphs;
uniform vec3 haloColor;

VARYING vec2 texel;
flat VARYING vec3 paint;

#ifdef VERTEX
layout(location = 0) in vec4 pen;  // its place, and one text size along the line
layout(location = 1) in vec4 box;
layout(location = 2) in vec4 cell;
layout(location = 3) in vec3 color;

void main() {
    texel = mix(cell.xy, cell.zw, CORNER);
    paint = color;
    gl_Position = project(vec3(pen.xy + rotated(mix(box.xy, box.zw, CORNER), pen.zw), 0.0));
}
#else
float inkAt(vec2 at, float level) { return textureLod(glyphs, at / vec2(textureSize(glyphs, 0)), level).r; }

// The mean of four taps, turned off the axes.
float inkAround(vec2 a, vec2 b, float level) {
    return 0.25 * (inkAt(texel + a, level) + inkAt(texel - a, level) + inkAt(texel + b, level) + inkAt(texel - b, level));
}

void main() {
#ifdef HALO
    fragment = vec4(haloColor, 1.0) * 0.72 * saturate(4.0 * inkAround(vec2(5.0, 2.0), vec2(-2.0, 5.0), 3.0));
#else
    vec2 x = dFdx(texel), y = dFdy(texel);
    float texels = sqrt(length(x) * length(y));
    float ink = inkAround(0.33 * x + 0.11 * y, 0.33 * y - 0.11 * x, max(log2(texels) - 1.5, 0.0));
    // Magnified, the blurred edge is made sharp again.
    fragment = vec4(paint, 1.0) * pow(saturate(0.5 + (ink - 0.5) / min(texels, 1.0)), 0.85);
#endif
}
#endif
