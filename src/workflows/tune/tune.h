// `tune`: the fastest settings that stay within a limit on picture quality.
#pragma once

#include "workflows/run/run.h"
#include "workflows/tune/trials.h"

namespace drawbench {

struct Tuned {
    // A run of the scenario as written and after each change, with its `tuning` set.
    Run run;
    // The tuned variant, or the scenario as written if nothing was clearly faster.
    Variant variant;
};

// Searches from the variant `start`, then measures the winner again in fresh launches and from viewpoints that the
// search did not use.
Tuned tune(const Gpu& gpu, const PreparedScenario& scenario, std::size_t start, const QualityLimit& limit,
           const RunOptions& options, PictureFiles& files);

}  // namespace drawbench
