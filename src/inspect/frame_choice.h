// Chooses the checked frames of a camera's path: the few that are drawn for their pictures and for the counts that need
// a GPU.
#pragma once

#include "protocol/messages.h"
#include "stats/path_count.h"

namespace drawbench {

struct PathSurvey {
    std::size_t pathLength = 1;
    // The frames that were surveyed, in rising order. They include those of spreadFrames(pathLength, kSpreadFrames).
    std::vector<uint> frames;
    Surveyed inView;
    std::vector<std::string> layerOfModel;
    // The triangles of each surveyed frame.
    std::vector<double> triangles;
};

// A few frames spread evenly over the path, and more until they include every layer's busiest stretch, its start and
// its end, a sight of every model, and the stretch with the most triangles. The order of the layers makes no
// difference. Each frame's weight is the number of surveyed frames that resemble it most, and its value is 0.
PathCount chooseCheckedFrames(const PathSurvey& survey);

}  // namespace drawbench
