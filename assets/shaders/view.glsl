// Comes before every shader: the view, and what most of them need. Lengths are bench units.

layout(std140) uniform View {
    mat4 toClip;
    vec4 eye;       // homogeneous: at infinity in an orthographic view
    vec3 right;
    float pixel;    // the size of one, in the middle of the view
    vec3 up;
    float lineScale;  // scales the width of lines, so that zooming in shows more detail
    vec2 field;
    float tilt;
    float time;
    vec2 viewport;
    float bloom;
};

const float TABLE = -0.2;
const vec3 LAMP = vec3(-0.45, 0.5, 0.74);

#ifdef VERTEX
#define VARYING out
#define CORNER vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1)
#else
#define VARYING in
out vec4 fragment;
#endif

vec4 project(vec3 point) { return toClip * vec4(point, 1.0); }
vec3 toEye(vec3 point) { return normalize(eye.xyz - point * eye.w); }
float pixelAt(vec3 point) { return pixel * max(project(point).w, 0.05); }
float saturate(float value) { return clamp(value, 0.0, 1.0); }
vec2 leftOf(vec2 direction) { return vec2(-direction.y, direction.x); }
vec2 rotated(vec2 point, vec2 turn) { return point.x * turn + point.y * leftOf(turn); }

// Antialiasing: the share of a pixel of this size that lies where a signed distance is negative.
float coverage(float distance, float size) { return saturate(0.5 - distance / size); }

// 1 - exp(-light) to about one step of eight bits, and much quicker in software.
vec3 saturated(vec3 light) {
    vec3 left = 1.0 / (1.0 + light * (0.2495 + light * 0.0365));
    left *= left;
    return 1.0 - left * left;
}

// Premultiplied.
vec4 over(vec4 below, vec3 color, float opacity) { return mix(below, vec4(color, 1.0), opacity); }
