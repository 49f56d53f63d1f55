// --diagnose finds what limits a variant by timing two altered copies of it.
#pragma once

#include "measure/measurement.h"
#include "plan/prepared_scenario.h"
#include "results/variant_result.h"

namespace drawbench {

// The first copy has a target a sixteenth as wide and high, and the second has shaders that only test alpha.
using DiagnosticPlans = std::array<Plan, 2>;
DiagnosticPlans diagnosticPlans(const PreparedScenario& scenario, std::size_t variant);

// Empty unless both copies were timed beside the variant.
std::optional<Diagnosis> diagnose(const Metrics& metrics, const Subject& variant, const Subject& tiny,
                                  const Subject& plain);

}  // namespace drawbench
