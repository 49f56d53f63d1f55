// An instance quantised to 8 bytes, with its position relative to its cell. Compiles as C++ and as GLSL.
#ifndef DRAWBENCH_HALF_INSTANCE_H
#define DRAWBENCH_HALF_INSTANCE_H

#include "instance.h"

SHARED_BEGIN

struct HalfInstance {
    // X and Z in 16 bits each.
    uint ground;
    // From the lowest bit: Y in 10 bits, yaw in 11, and the scale's logarithm in 11.
    uint rest;
};

SHARED_CONSTANT float kYawStep = 6.2831853f / 2048.0f;
SHARED_CONSTANT float kScaleStepsPerOctave = 64.0f;
SHARED_CONSTANT float kUnitScaleCode = 1024.0f;

// The grid that a cell's positions are quantised to. Steps are powers of two and `base` is a whole number of them, so
// every device decodes the same position to the bit.
struct Lattice {
    vec3 base;
    vec3 step;
};

SHARED_FUNCTION Lattice latticeOf(IN(Cell) cell) {
    // The smallest power of two that spans the cell, with room for rounding at both ends.
    uvec3 exponent = floatBitsToUint((cell.high - cell.low) * 1.0078125f) >> 23u;
    exponent -= uvec3(15u, 9u, 15u);
    Lattice lattice;
    lattice.step = uintBitsToFloat(exponent << 23u);
    lattice.base = floor(cell.low * uintBitsToFloat((uvec3(254u) - exponent) << 23u)) * lattice.step;
    return lattice;
}

SHARED_FUNCTION PackedInstance decoded(IN(HalfInstance) instance, IN(Lattice) lattice) {
    float yaw = float((instance.rest >> 10u) & 2047u) * kYawStep - 3.14159265f;
    float scale = exp2((float(instance.rest >> 21u) - kUnitScaleCode) / kScaleStepsPerOctave);
    PackedInstance whole;
    whole.position =
        lattice.base + vec3(instance.ground & 65535u, instance.rest & 1023u, instance.ground >> 16u) * lattice.step;
    whole.turn = packHalf2x16(vec2(cos(yaw), sin(yaw)) * scale);
    return whole;
}

SHARED_END

#endif
