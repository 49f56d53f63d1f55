#pragma once

#include "plan/draw.h"

namespace drawbench {

// Turns each draw into its passes (depth, back faces, front faces), in draw order. Fills the plan's buckets and what
// the variant reports about them.
void planBuckets(const std::vector<Draw>& draws, const PlanContext& context, PlannedVariant& planned);

}  // namespace drawbench
