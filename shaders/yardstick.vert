#version 450
// The triangle of the yardstick frames; read src/worker/yardstick.h before changing it. At a size of 1, it covers the
// whole target.

layout(push_constant) uniform Constants {
    vec4 size[6];
};
layout(location = 0) out vec2 uv;

void main() {
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(uv * 4.0 * size[0].x - 1.0, 0.5, 1.0);
}
