#version 450
// Does only the alpha test, for depth-only passes and for counting fragments. An opaque alpha mode discards nothing.
#include "surface.glsl"

void main() {
    outColor = vec4(1.0, 0.0, 0.0, applyAlphaMode(baseColor().a));
}
