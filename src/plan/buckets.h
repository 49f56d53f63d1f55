#pragma once

#include "plan/draw.h"

namespace drawbench {

// Makes a bucket (a mesh, a pipeline and a material) for each pass of each draw: depth, back faces, front faces. Fills
// in the plan's buckets, in draw order, and what the variant reports about them.
void planBuckets(const std::vector<Draw>& draws, const PlanContext& context, PlannedVariant& planned);

}  // namespace drawbench
