// The shapes that identify a colour for colour-blind players. The numbers are those of palette.Glyph.

// The signed distance to a glyph of radius about 1.
float glyphDistance(vec2 p, float glyph) {
    vec2 a = abs(p);
    float triangle = max(0.866 * a.x + 0.5 * p.y, -p.y) - 0.56;
    float diamond = (0.8 * a.x + 0.6 * a.y) - 0.66;
    float square = max(a.x, a.y) - 0.72;
    float disc = length(p) - 0.82;
    float star = min(0.94 * a.x + 0.33 * a.y, 0.33 * a.x + 0.94 * a.y) - 0.38;
    float cross_ = max(abs(a.x - a.y) * 0.707 - 0.18, (a.x + a.y) * 0.707 - 1.0);
    return glyph < 0.5 ? triangle : glyph < 1.5 ? diamond : glyph < 2.5 ? square : glyph < 3.5 ? disc
         : glyph < 4.5 ? star : glyph < 5.5 ? cross_ : 1e3;
}
