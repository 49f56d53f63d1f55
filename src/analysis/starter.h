#pragma once

#include <vector>

#include "base/files.h"

namespace drawbench {

// The text of a scenario, to be saved as `scenarioFile`, that plants a forest of the given model and compares the given
// leaf shaders and textures. With no model it uses a generated tree.
std::string starterScenario(const std::vector<Path>& files, const Path& scenarioFile);

}  // namespace drawbench
