#version 450
// The fixed shading work of the yardstick frames; read src/worker/yardstick.h before changing it. Each step of the loop
// needs the one before, so no compiler can fold them.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

void main() {
    vec4 color = vec4(uv, 1.0 - uv);
    for (int i = 0; i < 8; ++i) color = color * color.yzwx * 0.5 + 0.25;
    outColor = color;
}
