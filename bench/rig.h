// What the benchmarks share: an open GPU, the test scenes, and the timing of one workload against another.
#pragma once

#include <benchmark/benchmark.h>

#include "plan/prepared_scenario.h"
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

// The --set arguments that turn the `cubes` scenario into a scene with every cube in view. The camera orbits.
Settings allInView(const char* path, uint count = 10'000);
// The same for a field in which about 6,000 cubes are visible, whatever the count.
Settings field(const char* path, uint count);
Settings with(Settings settings, const std::string& setting);

// Times the two workloads in the order ABBA, and reports both times and their ratio.
void alternate(benchmark::State& state, Rig& rig, Workload& ours, Workload& baseline, std::span<const uint> frames,
               Timings timings);

void registerCase(const char* name, int iterations, std::function<void(benchmark::State&)> body);

// These cases compare the paths with bare Vulkan and with textbook implementations.
void registerBaselineCases(Rig& rig);
// These cases compare the indirect path with itself: as a field grows, and with occlusion culling.
void registerScaleCases(Rig& rig);
void registerCalibration(bool software);

}  // namespace drawbench
