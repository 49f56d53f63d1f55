#pragma once

#include "devices/worker.h"

namespace drawbench {

// The test GPU with its times replaced: `script` gets each block's plan and samples, and rewrites the samples.
// Its counter reads 3 MB and writes 1 in every frame, of a peak of 10 GB/s.
Gpu scriptedGpu(const std::function<void(const Plan&, BlockSamples&)>& script);

// Every frame of the block then took this long on the GPU, and a tenth of it on the CPU.
void setFrameMs(BlockSamples& samples, double ms);

}  // namespace drawbench
