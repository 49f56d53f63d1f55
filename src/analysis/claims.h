#pragma once

#include "measure/measurement.h"
#include "report/report.h"
#include "scenario/experiment.h"

namespace drawbench {

// A ratio holds when its whole interval is within the bounds. One that is wholly outside them, but on their side of 1,
// holds in direction only.
ClaimVerdict judgeRatio(const Interval& measured, const Bounds& bounds, double margin);

// The experiment's claim, from a run whose variants are filled in.
ClaimResult judgeClaim(const Claim& claim, const Experiment& experiment, const Run& run,
                       std::span<const Subject> subjects);

}  // namespace drawbench
