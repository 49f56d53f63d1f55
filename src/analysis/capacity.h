#pragma once

#include "analysis/run.h"

namespace drawbench {

struct CapacityGoal {
    double fps = 72;
    // Empty takes the one with the most instances.
    std::string layer;
};

// For each variant, the most instances of the layer, in the same area, whose 95th-percentile frame is within the budget
// at its upper bound. Returns a report's run of the variants at those counts, with `capacity`.
Json findCapacity(const Gpu& gpu, const PreparedScenario& scenario, const CapacityGoal& goal, const RunOptions& options,
                  PictureFiles& files);

}  // namespace drawbench
