// A tally is where instrumented shaders add up the work that they execute. On the GPU it is a texel buffer of 32-bit
// words, because the culling shaders already use all four storage buffers that a phone must allow.
#pragma once

#include <cstdint>

#include "shaders/culling.h"

namespace drawbench {

// The words hold these members in this order, each with its low half first.
struct Tally {
    // How many vertices, fragments or compute threads ran the shader.
    std::uint64_t invocations = 0;
    std::uint64_t operations = 0;
    std::uint64_t samples = 0;

    Tally& operator+=(const Tally& more) {
        invocations += more.invocations;
        operations += more.operations;
        samples += more.samples;
        return *this;
    }
    Tally operator*(std::uint64_t times) const { return {invocations * times, operations * times, samples * times}; }
    bool operator==(const Tally&) const = default;
};

// Where a shader finds its tally.
struct TallyBinding {
    uint set;
    uint binding;

    bool operator==(const TallyBinding&) const = default;
};

inline constexpr TallyBinding kBucketTally{kMaterialSet, kShadowBinding + 1};
inline constexpr TallyBinding kComputeTally{kPyramidSet + 1, 0};
inline constexpr TallyBinding kPostTally{0, 1};

}  // namespace drawbench
