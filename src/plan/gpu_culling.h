#pragma once

#include "plan/draw.h"

namespace drawbench {

// Gives the plan's indirect groups their shaders and streaming budgets, and the plan its depth pyramid.
void planGpuCulling(const Scenario& scenario, std::span<const Draw> draws, const DeviceInfo& device, Library& library,
                    Plan& plan);

// A shader that sorts the group's visible lists into an order that has no meaning, but is the same in every frame.
ShaderRef anyOrderSort(const GroupPlan& group, Library& library);

}  // namespace drawbench
