// Holds a variant to the limits in its scenario's `budgets`.
#pragma once

#include "results/problem.h"
#include "results/variant_result.h"
#include "scenario/budget.h"
#include "scenario/scenario.h"

namespace drawbench {

// Empty when the variant is within the budget.
std::optional<Problem> checkBudget(const Budget& budget, const VariantResult& variant, const Target& target,
                                   const DeviceInfo& device);

// True while there are too few frames for the percentile, or while the limit lies within the confidence interval.
bool needsMoreTime(const Budget& budget, const VariantResult& variant, const Target& target);

}  // namespace drawbench
