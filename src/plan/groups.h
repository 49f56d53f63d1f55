#pragma once

#include "plan/draw.h"

namespace drawbench {

// Adds a group to the plan for each run of LODs that share a path, and returns a draw for each of their parts.
std::vector<Draw> planGroups(const Scenario& scenario, const Scene& scene, const DeviceInfo& device, Library& library,
                             Plan& plan);

}  // namespace drawbench
