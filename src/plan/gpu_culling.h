#pragma once

#include "plan/planner.h"

namespace drawbench {

// Gives the plan's indirect groups their shaders and streaming budgets, and the plan its depth pyramid.
void planGpuCulling(const Scenario& scenario, const Capabilities& can, bool software, Library& library, Plan& plan);

}  // namespace drawbench
