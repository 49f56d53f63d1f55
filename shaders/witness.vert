#version 450
// Draws each instance as exactly one pixel, so that the pixels can be counted against the draws. The mesh is one
// triangle with all its corners at the origin, and their offsets in pixels as texture coordinates. Defines: SIDE.
// Speed does not matter here, so halves are unpacked in the way that works on every driver.
#define SOFTWARE_RENDERER
#include "constants.h"
// blocks.glsl needs the types above, so keep this order.
#include "blocks.glsl"
#include "vertex_input.glsl"

void main() {
#ifdef DB_BAKED
    uvec3 origin = floatBitsToUint(inPosition);
#else
    uvec3 origin = floatBitsToUint(originOf(loadInstance()));
#endif
    // Instances are scattered over the target, because one pixel can count only so many fragments exactly.
    uint bits = hashBits(origin.x + hashBits(origin.y + hashBits(origin.z + uint(gl_InstanceIndex))));
    vec2 pixel = vec2(uvec2(bits, bits >> 16u) % (SIDE - 1u));
    gl_Position = vec4((pixel + inUv) * (2.0 / float(SIDE)) - 1.0, 0.5, 1.0);
}
