#pragma once

#include "analysis/run.h"

namespace drawbench {

// Draws the plan along its camera's path at the target's refresh rate, after letting the device cool. What `result`
// holds when this throws is whole.
void sustain(const Gpu& gpu, const Plan& plan, const Target& target, const RunOptions& options,
             const std::function<std::string(PictureRef)>& keepPicture, Sustained& result);

void addSecond(Sustained& run, const PacedSecond& second, double gpuBudgetMs);

}  // namespace drawbench
