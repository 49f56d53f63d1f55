// `init`: a first scenario, written around a user's files.
#pragma once

#include <vector>

#include "base/files.h"

namespace drawbench {

struct StarterScenario {
    std::string text;
    std::vector<std::string> notes;
};

// A scenario, to be saved as `scenarioFile`, that plants a forest of the given model and compares the given
// leaf shaders and textures. With no model it uses a generated tree.
StarterScenario starterScenario(const std::vector<Path>& files, const Path& scenarioFile);

}  // namespace drawbench
