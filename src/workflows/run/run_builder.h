#pragma once

#include "results/picture_files.h"
#include "results/report.h"
#include "workflows/run/timed_scenario.h"

namespace drawbench {

// Turns a scenario that has been inspected and timed into its Run: the metrics, comparisons, picture checks, budgets,
// claim and audit. With --sustain, it also draws each variant at the display's rate.
Run buildRun(const Gpu& gpu, const TimedScenario& scenario, const MeasureResult& measured, const RunOptions& options,
             PictureFiles& files);

}  // namespace drawbench
