#version 450
// Only the alpha test: for a depth pre-pass, and with no alpha mode for counting fragments.
#include "surface.glsl"

void main() {
    outColor = vec4(1.0, 0.0, 0.0, applyAlphaMode(baseColor().a));
}
