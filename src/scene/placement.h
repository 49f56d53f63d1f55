// Where a model's instances stand: either an explicit list, or a recipe that generates a grid or a scatter.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "shaders/instance.h"

namespace drawbench {

using InstanceList = std::variant<std::vector<PackedInstance>, std::vector<Transform>>;

// Instances in an order that keeps neighbours together, cut into runs of at most kMaxCellInstances. Each run becomes a
// culling cell.
struct PlacedInstances {
    InstanceList instances;
    std::vector<uint> runLengths;
};

enum class Pattern : uint { Grid, Scatter };

// The parameters of generated instances. expand() uses only integer hashes and correctly rounded arithmetic, so one
// recipe gives the same bits on every platform.
struct Recipe {
    Pattern pattern = Pattern::Grid;
    uint count = 0;
    uint seed = 0;
    float spacing = 1;
    vec2 size{1};
    vec3 center{0};
    // Each instance's scale, and its yaw in degrees, are uniformly random between x and y.
    vec2 scaleRange{1};
    vec2 yawRange{0};

    bool operator==(const Recipe&) const = default;
};

using PlacedInstancesRef = std::shared_ptr<const PlacedInstances>;
using Placement = std::variant<Recipe, PlacedInstancesRef>;

// The range of scales that PackedInstance's 16-bit floats hold with full precision.
inline constexpr float kMinPackedScale = 0.001F;
inline constexpr float kMaxPackedScale = 60000;

std::shared_ptr<const PlacedInstances> expand(const Placement& placement);

// Orders arbitrary transforms into runs. With `allowPacking`, they are packed if all are upright and uniformly scaled.
PlacedInstances arrange(std::vector<Transform> transforms, bool allowPacking);

// Half the width and depth of the area that a recipe's origins lie in.
vec2 halfExtent(const Recipe& recipe);

std::size_t countOf(const InstanceList& instances);
std::size_t countOf(const Placement& placement);
bool isPacked(const Placement& placement);
std::size_t instanceBytes(const Placement& placement);

// Copies a transform one float at a time. A plain assignment builds the struct on the stack and copies it with wider
// loads, which stall: with GCC 16, the instanced path's loop is then about three times slower.
inline void store(Transform& target, const Transform& value) {
    target.x = vec4(value.x.x, value.x.y, value.x.z, value.x.w);
    target.y = vec4(value.y.x, value.y.y, value.y.z, value.y.w);
    target.z = vec4(value.z.x, value.z.y, value.z.z, value.z.w);
}

inline Transform transformAt(const InstanceList& instances, std::size_t index) {
    return std::visit([&](const auto& list) { return transformOf(list[index]); }, instances);
}

}  // namespace drawbench
