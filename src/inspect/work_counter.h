#pragma once

#include "devices/worker.h"
#include "plan/planner.h"
#include "results/executed_work.h"

namespace drawbench {

// Counts what the variant's shaders execute in these frames. `captures` are the same frames of the timed plan.
// It uses the worker's slot 0, and needs Capabilities::fragmentAtomics.
ExecutedWork countWork(Worker& worker, const PlannedVariant& timed, Library& library, const std::vector<uint>& frames,
                       const std::vector<Captured>& captures);

}  // namespace drawbench
