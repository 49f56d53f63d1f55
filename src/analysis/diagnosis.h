#pragma once

#include "analysis/prepared.h"
#include "measure/measurement.h"
#include "report/report.h"

namespace drawbench {

// The variant on a target a sixteenth as wide and high, and with shaders that only test alpha.
std::array<Plan, 2> diagnosticPlans(const PreparedScenario& scenario, std::size_t variant);

// Empty unless both experiments ran beside the variant.
std::optional<Diagnosis> diagnose(const Named<Metric>& metrics, const Subject& variant, const Subject& tiny,
                                  const Subject& plain);

}  // namespace drawbench
