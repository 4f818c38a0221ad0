// Blinn–Phong, with one lamp overhead, a weak one at the eye, and the beams nearby.
#include "glow.glsl"

// Premultiplied.
vec4 shade(vec3 point, vec3 normal, vec4 paint, float gloss) {
#ifdef NORMALS
    return vec4(normal * 0.5 + 0.5, 1.0) * mix(paint.a, 1.0, 0.6);
#endif
    vec3 view = toEye(point);
    vec3 lamp = normalize(vec3(field * 0.5, 0.0) + LAMP * 20.0 - point);
    float facing = abs(dot(normal, view));
    float ambient = 0.36 + 0.12 * normal.z;
    float diffuse = 0.5 * max(dot(normal, lamp), 0.0) + 0.2 * facing;
    float highlight = max(dot(normal, normalize(lamp + view)), 0.0);
    float sharp = highlight / (150.0 - 149.0 * highlight);  // Schlick's stand-in for the 150th power
    float specular = gloss * (0.75 * sharp * sharp + 0.2 * sharp) * (1.0 - 0.8 * step(0.9999, normal.z));

    // A polished side mirrors the dark table low down, and the room above it.
    float sheen = gloss * (1.0 - abs(normal.z)) * clamp(point.z * 2.2, -0.45, 0.35) * paint.a;
    float grazing = (1.0 - facing) * (1.0 - facing);
    float opacity = mix(paint.a, 1.0, 0.4 * gloss * grazing * step(0.001, paint.a));

    vec3 near = glowAt(project(vec3(point.xy + 0.1 * normal.xy, 0.0)));
    vec3 color = paint.rgb * (ambient + diffuse + sheen) * opacity + specular;
    color += near * ((paint.rgb + 0.12) * (1.7 - 1.1 * abs(normal.z)) * sqrt(opacity) + 0.25 * bloom * opacity);
    return vec4(color, opacity);
}
