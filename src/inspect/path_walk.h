// Goes along a camera's whole path without drawing, for the counts that need no GPU and to choose the frames to draw.
#pragma once

#include "devices/worker.h"
#include "plan/planner.h"
#include "results/variant_result.h"
#include "stats/path_count.h"

namespace drawbench {

struct PathWalk {
    // The frames to draw, with their weights.
    PathCount checked;
    // The frames that were counted, and the counts of each. They include the checked frames.
    PathCount counted;
    std::vector<FrameCounts> counts;
    std::map<std::string, LayerResult> layers;
};

// The variant must be in the worker's slot 0. Every frame is counted, unless that would take far longer than timing
// does and `everyFrame` is false; the counted frames are then spread evenly.
PathWalk walkPath(Worker& worker, const PlannedVariant& planned, bool everyFrame);

}  // namespace drawbench
