// What limits a frame rate. `gpuMs` is one frame's latency. A tiler overlaps its stages and so finishes frames more
// often than that, which makes `gpuMs` only an upper bound on what a frame costs the GPU.
#pragma once

#include "results/metric.h"

namespace drawbench {

// If it is not, the GPU is the limit.
bool isCpuBound(double cpuMs, double frameMs, std::optional<double> gpuMs);
bool isCpuBound(const Metrics& metrics);

// The interval between frames when a headset's compositor takes this share of the GPU.
double frameMsBesideCompositor(double frameMs, std::optional<double> gpuMs, double compositorShare);

// The same as frames a second, with its interval and percentiles.
Metric rateBesideCompositor(const Metric& frameMs, const Metric& gpuMs, double compositorShare);

}  // namespace drawbench
