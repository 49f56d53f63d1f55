// `capacity`: how many instances fit in a frame.
#pragma once

#include "workflows/run/run.h"

namespace drawbench {

struct CapacityGoal {
    double fps = 72;
    // The layer to fill. If it is empty, the layer with the most instances is taken.
    std::string layer;
};

// Finds for each variant the most instances of the layer, spread over the same area, at which the 95th-percentile frame
// is surely within the budget. Returns a run of the variants at those counts, with its `capacity` set.
Run findCapacity(const Gpu& gpu, const PreparedScenario& scenario, const CapacityGoal& goal, const RunOptions& options,
                 PictureFiles& files);

}  // namespace drawbench
