// The audit is a checklist of common mistakes in foliage, each with the --set that mends it. It looks at the baseline,
// because that is the variant which --set changes directly.
#pragma once

#include "plan/prepared_scenario.h"
#include "results/finding.h"
#include "results/metric.h"

namespace drawbench {

// Without the baseline's metrics, only the items that need no GPU are checked.
std::vector<Finding> audit(const PreparedScenario& scenario, const Metrics& baseline = {});

}  // namespace drawbench
