#pragma once

#include <nlohmann/json.hpp>

#include "analysis/run.h"
#include "analysis/tuning/trials.h"

namespace drawbench {

struct Tuned {
    // A report's run of the scenario as written and after each change, with `tuning`.
    Json run;
    // The winner; the scenario as written if nothing won.
    Variant variant;
};

// Searches from one variant, then measures the winner again in fresh launches and from viewpoints that the search did
// not use.
Tuned tune(const Gpu& gpu, const PreparedScenario& scenario, std::size_t start, const QualityLimit& limit,
           const RunOptions& options, PictureFiles& files);

}  // namespace drawbench
