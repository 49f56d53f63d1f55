// Goes along a camera's whole path without drawing, for the counts that need no GPU and to choose the frames to draw.
#pragma once

#include "devices/worker.h"
#include "plan/planner.h"
#include "stats/path_count.h"

namespace drawbench {

struct PathWalk {
    // The frames to draw, with their weights.
    PathCount checked;
    // The frames that were counted, and the counts of each. They include the checked frames.
    PathCount counted;
    std::vector<FrameCounts> counts;
    // Each layer's triangles, as a mean over the path.
    std::map<std::string, double> layerTriangles;
};

// The variant must be in the worker's slot 0. Every frame is counted, unless that would take far longer than timing
// does and `everyFrame` is false; the counted frames are then spread evenly.
PathWalk walkPath(Worker& worker, const PlannedVariant& planned, bool everyFrame);

}  // namespace drawbench
