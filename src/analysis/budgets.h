#pragma once

#include "measure/samples.h"
#include "report/report.h"
#include "scenario/experiment.h"

namespace drawbench {

// Throws an InputError for an unknown metric or statistic.
void validateMetricNames(const Experiment& experiment);

// Empty when the variant is within the budget.
std::optional<Problem> checkBudget(const Budget& budget, const VariantResult& variant, const Target& target,
                                   const DeviceInfo& device);

// False while a time has too few frames for the percentile, or the limit within its interval.
bool canJudge(const Budget& budget, const Samples& samples);

}  // namespace drawbench
