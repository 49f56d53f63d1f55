// The search for the largest count of one variant.
#pragma once

#include "plan/prepared_scenario.h"
#include "results/search_results.h"
#include "workflows/run_options.h"

namespace drawbench {

struct FoundCount {
    double count = 0;
    // The upper end of the 95th-percentile frame's interval, as a share of the frame budget.
    std::optional<double> budgetUsed;
    // Its bound is Unknown when it is time that limits the count.
    CapacityLimit limit;
    // What the worker failed with twice at one count, other than running out of memory.
    std::string fault;
    // Wide intervals, and not slow frames, took away more than half of the count.
    bool tooNoisy = false;
};

// Throws an InputError unless the variant has a layer of that name that is a grid or a scatter.
const Recipe& recipeOf(const Variant& variant, const std::string& layer);

// The patch that gives the layer this many instances in the same area, and keeps the camera where it is.
Json patchForCount(const PreparedScenario& scenario, const Variant& variant, const std::string& layer, double count);

// Brackets the count with quick probes, and then confirms it in fresh launches. Throws Stopped.
FoundCount searchCount(const Gpu& gpu, const PreparedScenario& scenario, const Variant& variant,
                       const std::string& layer, double fps, const RunOptions& options);

}  // namespace drawbench
