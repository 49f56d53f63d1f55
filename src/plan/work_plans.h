// The plans that count the work which a variant's shaders execute.
#pragma once

#include "plan/planner.h"
#include "results/executed_work.h"

namespace drawbench {

// The material and the stage whose work one tally counts.
struct TallyOwner {
    std::string material;
    WorkStage stage;

    auto operator<=>(const TallyOwner&) const = default;
};

struct WorkPlan {
    Plan plan;
    // One for each of the plan's tallies.
    std::vector<TallyOwner> owners;
};

// Counts the fragment shaders. Each queue of buckets is drawn first by instrumented shaders that write nothing, and
// then as it is timed, unless nothing comes after it. So a fragment counts unless an earlier queue hides it, and the
// count does not depend on the order of instances, which a GPU chooses anew in each frame.
WorkPlan planFragmentWork(const PlannedVariant& timed, Library& library);

// Counts the compute shaders. Empty if there are none.
std::optional<WorkPlan> planComputeWork(const PlannedVariant& timed, Library& library);

// Counts the vertex shaders that branch. Empty if none does.
std::optional<WorkPlan> planVertexWork(const PlannedVariant& timed, Library& library);

// For each bucket, the work of its vertex shader on one instance for one eye. Empty where that shader branches.
std::vector<std::optional<Tally>> fixedVertexWork(const Plan& timed);

}  // namespace drawbench
