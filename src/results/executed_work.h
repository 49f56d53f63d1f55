// The operations and texture samples that a variant's shaders executed, by material. They are counts, and not times.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/enum_names.h"
#include "protocol/tally.h"

namespace drawbench {

enum class WorkStage { Vertex, Fragment, Compute };
inline EnumNames<WorkStage> namesOf(WorkStage) {
    return {{WorkStage::Vertex, "vertex"}, {WorkStage::Fragment, "fragment"}, {WorkStage::Compute, "compute"}};
}

struct MaterialWork {
    // Empty for the work of no layer.
    std::string layer;
    // What each of its fragments asks of memory for texels and blending, by the model of traffic.
    double bytesPerFragment = 0;
    // Each stage that it has holds one tally for each checked frame.
    std::map<WorkStage, std::vector<Tally>> stages;

    // Zero for a stage that it lacks.
    Tally at(WorkStage stage, std::size_t checkedFrame) const;
    bool operator==(const MaterialWork&) const = default;
};

// By "layer/material", or by one of the two names below.
using ExecutedWork = std::map<std::string, MaterialWork>;

inline constexpr const char* kCullingWork = "culling";
inline constexpr const char* kPostWork = "fxaa";

// The sum over all materials.
Tally totalOf(const ExecutedWork& work, WorkStage stage, std::size_t checkedFrame);

// The fragments that each layer shaded in each checked frame. A layer that shaded none is left out.
std::map<std::string, std::vector<std::uint64_t>> fragmentsOfLayers(const ExecutedWork& work,
                                                                    std::size_t checkedFrames);

}  // namespace drawbench
