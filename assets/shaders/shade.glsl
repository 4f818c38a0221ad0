// Blinn-Phong, with one lamp overhead, weak ones in front and at the eye, and the beams nearby.
#include "glow.glsl"

const vec3 FILL = vec3(0.35, -0.93, 0.0);

// Premultiplied.
vec4 shade(vec3 point, vec3 normal, vec4 paint, float gloss) {
#ifdef NORMALS
    // Flat tops all face one way, and would drown out the rest.
    return vec4((normal * 0.5 + 0.5) * (1.0 - 0.6 * step(0.9999, normal.z)), 1.0) * mix(paint.a, 1.0, 0.6);
#endif
    vec3 view = toEye(point);
    vec3 lamp = normalize(vec3(field * 0.5, 0.0) + LAMP * 20.0 - point);
    float facing = abs(dot(normal, view));
    float ambient = 0.36 + 0.12 * normal.z;
    float diffuse = 0.5 * max(dot(normal, lamp), 0.0) + 0.2 * facing + 0.3 * max(dot(normal, FILL), 0.0);
    float highlight = max(dot(normal, normalize(lamp + view)), 0.0);
    float sharp = highlight / (150.0 - 149.0 * highlight);  // Schlick's approximation of the 150th power
    float specular = gloss * (0.75 * sharp * sharp + 0.2 * sharp) * (1.0 - 0.8 * step(0.9999, normal.z));
    specular *= mix(0.25, 0.8, tilt);  // Seen flat, a bright highlight would pass for a spark.

    // A procedural environment map: the dark table, a bright horizon with windows in it, and a dark ceiling.
    vec3 mirrored = reflect(-view, normal);
    float horizon = saturate(1.0 - 2.2 * abs(mirrored.z - 0.2)), windows = abs(fract(1.3 * mirrored.x + 0.3) - 0.5);
    float room = mix(horizon * (0.3 + 2.2 * windows) - 0.42, clamp(point.z * 2.2, -0.45, 0.35), step(abs(normal.z), 0.01));
    float sheen = gloss * room * paint.a * step(normal.z, 0.9999);
    float grazing = (1.0 - facing) * (1.0 - facing);
    float opacity = mix(paint.a, 1.0, (0.35 + 0.25 * tilt) * gloss * grazing * step(0.001, paint.a));

    vec3 near = glowAt(project(vec3(point.xy + 0.1 * normal.xy, 0.0)));
    vec3 color = paint.rgb * (ambient + diffuse + sheen) * opacity + specular;
    color += near * max(1.0 - color, 0.0) * ((paint.rgb + 0.12) * (1.7 - 1.1 * abs(normal.z)) * sqrt(opacity) + 0.25 * bloom * opacity);
    return vec4(color, opacity);
}
