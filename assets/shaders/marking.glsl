// The inside of a marking: flat colour, with no shading.

uniform vec4 place;  // x, y, lift
uniform vec2 turn;

flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec4 position;
layout(location = 2) in vec4 color;

void main() {
    paint = vec4(color.rgb * color.a, color.a);
    gl_Position = project(vec3(rotated(position.xy, turn), position.z) + place.xyz);
}
#else
void main() { fragment = paint; }
#endif
