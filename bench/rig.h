#pragma once

#include <benchmark/benchmark.h>

#include "analysis/prepared.h"
#include "worker/renderer.h"

namespace drawbench {

// The best GPU, opened in this process.
struct Rig {
    Instance instance{false};
    Device device{instance,
                  std::ranges::min(instance.adapters(), {}, [](const Adapter& adapter) { return adapter.info.type; })};
    FrameLoop loop{device};
    Resources resources{device};

    const DeviceInfo& info() const { return device.adapter().info; }
};

using Settings = std::vector<std::string>;
using Timings = std::vector<float> BlockSamples::*;

// The --set arguments that make these scenes from the cubes. Both cameras move.
Settings allInView(const char* path, uint count = 10'000);
// About 6,000 cubes are visible, whatever the count.
Settings field(const char* path, uint count);
Settings with(Settings settings, const std::string& setting);

// Alternates the two, and reports both times and their ratio.
void alternate(benchmark::State& state, Rig& rig, Workload& ours, Workload& baseline, std::span<const uint> frames,
               Timings timings);

void registerCase(const char* name, int iterations, std::function<void(benchmark::State&)> body);

// The paths beside bare Vulkan and the textbook.
void registerBaselineCases(Rig& rig);
// The indirect path beside itself: as a field grows, and with occlusion culling.
void registerScaleCases(Rig& rig);
void registerCalibration(bool software);

}  // namespace drawbench
