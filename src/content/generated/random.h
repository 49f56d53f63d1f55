#pragma once

#include <numbers>

#include "shaders/instance.h"

namespace drawbench {

inline constexpr float kTurn = 2 * std::numbers::pi_v<float>;

// The standard distributions differ between libraries, and a seed must give the same content everywhere, so this
// replaces them. Draw values in separate statements: compilers also differ in the order of evaluating arguments.
class Random {
public:
    explicit Random(uint seed) : state_(hashBits(seed)) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(hashBits(++state_) >> 8U) * 0x1p-24F;
    }

    vec3 direction() {
        const float height = between(-1, 1);
        const float angle = between(0, kTurn);
        const float radius = std::sqrt(1 - height * height);
        return {radius * std::cos(angle), height, radius * std::sin(angle)};
    }

private:
    uint state_;
};

}  // namespace drawbench
