#pragma once

#include "analysis/prepared.h"
#include "report/report.h"

namespace drawbench {

// The foliage checklist, for the baseline: that is the variant which --set changes as it is.
std::vector<Finding> auditContent(const PreparedScenario& scenario);
std::vector<Finding> auditMeasurements(const PreparedScenario& scenario, const VariantResult& baseline,
                                       const std::vector<Finding>& ofContent);

}  // namespace drawbench
