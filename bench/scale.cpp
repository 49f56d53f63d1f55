// Benchmarks the indirect path against itself: as a field of instances grows, and with and without occlusion culling.
#include <sys/resource.h>

#include "bench/rig.h"
#include "inspect/captures.h"
#include "plan/camera.h"
#include "results/report.h"
#include "stats/difference.h"

namespace drawbench {
namespace {

Plan planOf(const Rig& rig, const Settings& settings) {
    return PreparedScenario(loadExperiment("cubes", settings), rig.info()).plan(0, View::Shaded).plan;
}

void compareTwo(benchmark::State& state, Rig& rig, const Settings& changed, const Settings& plain, Timings timings) {
    Renderer ours(rig.resources, planOf(rig, changed));
    Renderer baseline(rig.resources, planOf(rig, plain));
    const std::vector<uint> frames = spreadFrames(ours.trackLength(), rig.info().isSoftware() ? 4 : 32);
    const Captured picture = ours.capture(rig.loop, frames[1]);
    const Captured expected = baseline.capture(rig.loop, frames[1]);
    if (shareDiffering(pictureOf(picture), pictureOf(expected)) > kMostPixelsDiffering) {
        state.SkipWithError("the two pictures differ");
        return;
    }
    alternate(state, rig, ours, baseline, frames, timings);
    state.counters["drawn"] =
        static_cast<double>(picture.counts.visibleInstances) / static_cast<double>(expected.counts.visibleInstances);
}

// Measures set-up time and memory. Peak memory is the whole process's, so run this case alone for host_bytes_each.
void setUp(benchmark::State& state, Rig& rig, uint count) {
    const auto load = [&](uint instances) {
        return Renderer(rig.resources, planOf(rig, field("indirect", instances))).loaded();
    };
    while (state.KeepRunning()) {
        const Loaded tenth = load(count / 10);
        const Loaded whole = load(count);
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        state.SetIterationTime(whole.setupMs / 1000);
        state.counters = {{"ratio", whole.setupMs / tenth.setupMs},
                          {"gpu_bytes_each", static_cast<double>(whole.gpuMemoryBytes) / count},
                          {"host_bytes_each", static_cast<double>(usage.ru_maxrss) * 1024 / count}};
    }
}

// A street between blocks, with rocks all over the town.
Settings town() {
    return {"sweep=null", R"(camera={"position": [0, 1.7, 3], "look_at": [0, 1.7, 0], "far": 250, "orbit": 360})",
            R"(layers={"blocks": {"mesh": "cube", "count": 400, "placement": {"spacing": 26, "scale": 20}},
                       "rocks": {"mesh": {"generate": "rock"}, "count": 100000,
                                 "placement": {"pattern": "scatter", "size": [500, 500]}}})"};
}

}  // namespace

void registerScaleCases(Rig& rig) {
    const auto add = [&rig](const char* name, const Settings& changed, const Settings& plain, Timings timings) {
        registerCase(name, rig.info().isSoftware() ? 5 : 21,
                     [=, &rig](benchmark::State& state) { compareTwo(state, rig, changed, plain, timings); });
    };
    const bool small = rig.info().isSoftware();
    const uint most = small ? 10'000'000 : 100'000'000;
    registerCase(small ? "scale/setup/10M/1M" : "scale/setup/100M/10M", 3,
                 [&rig, most](benchmark::State& state) { setUp(state, rig, most); });
    // Both grids have an even side, so the camera sees the same cubes.
    const Settings large = field("indirect", small ? 9'000'000 : most);
    add(small ? "scale/cpu/9M/1M" : "scale/cpu/100M/1M", large, field("indirect", 1'000'000), &BlockSamples::cpuMs);
    add(small ? "scale/cull/9M/1M" : "scale/cull/100M/1M", large, field("indirect", 1'000'000), &BlockSamples::cullMs);
    add("scale/gpu/occlusion/none", with(town(), "culling.occlusion=true"), town(), &BlockSamples::gpuMs);
}

}  // namespace drawbench
