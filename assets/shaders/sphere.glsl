// An exact sphere: each pixel's ray finds its nearest hit, and writes that depth.
#include "shade.glsl"

uniform vec4 place;  // centre, radius
uniform vec4 paint;
uniform float gloss;

VARYING vec3 onBillboard;

#ifdef VERTEX
void main() {
    // A billboard through the centre, facing the eye and wide enough for the cone of rays that graze the sphere.
    vec3 out_ = toEye(place.xyz), across = normalize(cross(up, out_));
    float sine = min(place.w * eye.w / length(eye.xyz - place.xyz * eye.w), 0.99);
    vec2 corner = (2.0 * CORNER - 1.0) * (place.w / sqrt(1.0 - sine * sine) + 2.0 * pixel);
    onBillboard = place.xyz + corner.x * across + corner.y * cross(out_, across);
    gl_Position = project(onBillboard);
}
#else
void main() {
    vec3 back = toEye(onBillboard), offset = onBillboard - place.xyz;
    vec3 nearest = offset - dot(offset, back) * back;
    float miss = length(nearest);
    vec3 hit = nearest + back * sqrt(max(place.w * place.w - miss * miss, 0.0));
    vec3 point = place.xyz + hit;
    float cover = coverage(miss - place.w, pixelAt(point));
    if (cover == 0.0 || point.z < TABLE) discard;
    vec4 clip = project(point);
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
    fragment = shade(point, normalize(hit), paint, gloss) * cover;
}
#endif
