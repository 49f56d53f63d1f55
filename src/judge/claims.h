#pragma once

#include "measure/measurement.h"
#include "results/report.h"
#include "scenario/experiment.h"

namespace drawbench {

// Judges a published claim by a run whose device and variants are filled in. `subjects` has each variant's samples.
ClaimResult judgeClaim(const Claim& claim, const Experiment& experiment, const Run& run,
                       std::span<const Subject> subjects);

}  // namespace drawbench
