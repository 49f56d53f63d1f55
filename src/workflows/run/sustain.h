#pragma once

#include "base/picture.h"
#include "results/variant_result.h"
#include "scenario/scenario.h"
#include "workflows/run_options.h"

namespace drawbench {

// Draws the plan along its camera's path at the target's refresh rate, after letting the device cool. If this throws,
// `result` keeps the seconds that were finished. GPU times are used only if `result.overBudget` is set.
void sustain(const Gpu& gpu, const Plan& plan, const Target& target, const RunOptions& options,
             const std::function<std::string(PictureRef)>& keepPicture, Sustained& result);

// Adds one second's frames to the totals, and to the list of the worst frames.
void addSecond(Sustained& run, const PacedSecond& second, double gpuBudgetMs);

}  // namespace drawbench
