// An annotation's line with round ends, its arrowhead, or a bar.

uniform float thinning;

VARYING vec2 place;       // along the stroke and across it
flat VARYING vec3 shape;  // its length, half its width, and its form: 0 a line, 1 an arrowhead, 2 a bar
flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 form;
layout(location = 2) in vec3 color;

void main() {
    float size = length(ends.zw - ends.xy);
    vec2 along = size > 0.0 ? (ends.zw - ends.xy) / size : vec2(1.0, 0.0);
    shape = vec3(size, form.x * mix(thinning, 1.0, min(form.y, 1.0)), form.y);
    float reach = shape.y + 3.0 * pixelAt(vec3(ends.xy, 0.0));
    place = vec2(CORNER.x * (size + 2.0 * reach) - reach, (2.0 * CORNER.y - 1.0) * reach);
    paint = vec4(color, 1.0) * form.z;
    gl_Position = project(vec3(ends.xy + rotated(place, along), 0.0));
}
#else
void main() {
    float size = length(vec2(dFdx(place.y), dFdy(place.y)));
    // A line that is thinner than a pixel is drawn a pixel wide, and fainter.
    float drawn = max(shape.y, 0.5 * size);
    float line = coverage(length(vec2(place.x - clamp(place.x, 0.0, shape.x), place.y)) - drawn, size);
    float side = dot(vec2(place.x - shape.x, abs(place.y)), normalize(shape.yx));
    float head = coverage(max(side, -place.x), size);
    float bar = coverage(max(place.x - shape.x, -place.x), size) * coverage(abs(place.y) - shape.y, size);
    fragment = paint * (shape.z > 1.5 ? bar : shape.z > 0.5 ? head : line * max(shape.y / drawn, 0.6));
}
#endif
