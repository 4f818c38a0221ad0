// A trophy, already turned, seen from the front and written top row first.

VARYING vec3 point;
flat VARYING vec3 facing;
flat VARYING vec3 paint;

#ifdef VERTEX
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 color;

void main() {
    point = position.xyz, facing = normal.xyz, paint = color.rgb;
    vec2 fit = 0.96 * min(viewport.x, viewport.y) / viewport;
    gl_Position = vec4(point.xy * fit * vec2(1.0, -1.0), -0.5 * point.z, 1.0 - 0.2 * point.z);
}
#else
void main() {
    vec3 lamp = normalize(4.0 * LAMP - point);
    float specular = pow(max(dot(facing, normalize(lamp + vec3(0.0, 0.0, 1.0))), 0.0), 30.0);
    // Faces deep inside get less of the room's light.
    float ambient = 0.42 + 0.2 * length(point) + 0.18 * point.z;
    fragment = vec4(paint * (ambient + 0.5 * max(dot(facing, lamp), 0.0)) + 0.35 * specular, 1.0);
}
#endif
