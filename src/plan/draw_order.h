// Blending, "stencil": "once" and materials that write no depth make a picture depend on the order of draws. These two
// rewrite such a plan so that its pictures can still be checked. Each is empty where the plan needs no rewriting.
#pragma once

#include "plan/planner.h"

namespace drawbench {

// Culling on the GPU lists instances in another order in each frame. In this plan, a list whose order shows and that
// nothing sorts is put in an arbitrary order that is always the same, so the picture repeats from run to run.
std::optional<Plan> withFixedOrder(const PlannedVariant& timed, Library& library);

// Each path draws in its own order, and culls the shadow casters in the camera's list in its own way. This plan leaves
// out what would show either, so that the rest of the picture can be compared between paths.
std::optional<Plan> withoutPathEffects(const PlannedVariant& timed);

}  // namespace drawbench
