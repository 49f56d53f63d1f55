#pragma once

#include "plan/draw.h"

namespace drawbench {

// Adds a group (instances that one path selects) to the plan for each run of an item's LODs that share a path. Returns
// a draw for each part of those LODs.
std::vector<Draw> planGroups(const Scenario& scenario, const Scene& scene, const DeviceInfo& device, Library& library,
                             Plan& plan);

}  // namespace drawbench
