#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "results/finding.h"

namespace drawbench {

// What `check` found in a valid scenario, with no GPU.
struct CheckResult {
    // The size of one variant, before culling and LODs.
    struct Size {
        std::string variant;
        std::uint64_t instances = 0;
        std::uint64_t triangles = 0;
        std::uint64_t estimatedGpuBytes = 0;
    };
    std::string file;
    std::vector<Size> sizes;
    std::set<std::string> notes;
    std::vector<Finding> audit;
};

}  // namespace drawbench
