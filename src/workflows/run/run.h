// What `run` and `reproduce` do: inspect every variant's pictures, time the variants, and judge what was found.
#pragma once

#include "plan/prepared_scenario.h"
#include "results/picture_files.h"
#include "results/report.h"
#include "workflows/run_options.h"

namespace drawbench {

// A variant that fails is a part of the result and not an exception, and so is a run that is stopped.
Run runScenario(const Gpu& gpu, const PreparedScenario& scenario, const RunOptions& options, PictureFiles& files);

// The same for several scenarios in shared launches, which saves starting workers. They share the time too.
std::vector<Run> runTogether(const Gpu& gpu, std::span<const PreparedScenario> scenarios, const RunOptions& options,
                             PictureFiles& files);

struct RunsAgainst {
    Run before;
    // Its variants have their ratios to the old version's in `against`.
    Run after;
};

// Times two versions of a scenario in the same launches, until each of these timings is known to have grown by more
// than the margin or not to have.
RunsAgainst runAgainst(const Gpu& gpu, const PreparedScenario& before, const PreparedScenario& after,
                       const std::vector<Timing>& gated, double margin, const RunOptions& options, PictureFiles& files);

// The run of a scenario that was stopped before any variant had run.
Run stoppedRun(const Experiment& experiment, const DeviceInfo& device, const std::string& why);

}  // namespace drawbench
