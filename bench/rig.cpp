#include "bench/rig.h"

#include <fmt/core.h>

#include "stats/estimates.h"

namespace drawbench {

Settings allInView(const char* path, uint count) {
    return {"sweep=null", fmt::format("path={}", path), fmt::format("layers.cubes.count={}", count),
            "camera.orbit=360"};
}

Settings field(const char* path, uint count) {
    return with(allInView(path, count),
                R"(camera={"position": [0, 3, 20], "look_at": [0, 1, 0], "far": 150, "orbit": 360})");
}

Settings with(Settings settings, const std::string& setting) {
    settings.push_back(setting);
    return settings;
}

void alternate(benchmark::State& state, Rig& rig, Workload& ours, Workload& baseline, std::span<const uint> frames,
               Timings timings) {
    const Phase phase = timings == &BlockSamples::cpuMs ? Phase::Throughput : Phase::Gpu;
    const auto timeMs = [&](Workload& workload) {
        const std::vector<float> values = rig.loop.run(workload, phase, frames).*timings;
        return mean(std::vector<double>(values.begin(), values.end()));
    };
    std::vector<double> oursMs;
    std::vector<double> baselineMs;
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        const double first = timeMs(ours);
        const double between = timeMs(baseline);
        baselineMs.push_back((between + timeMs(baseline)) / 2);
        oursMs.push_back((first + timeMs(ours)) / 2);
        ratios.push_back(oursMs.back() / baselineMs.back());
        state.SetIterationTime(oursMs.back() / 1000);
    }
    state.counters = {{"ours_ms", median(oursMs)},
                      {"baseline_ms", median(baselineMs)},
                      {"ratio", median(ratios)},
                      {"speedup", 1 / median(ratios)}};
}

void registerCase(const char* name, int iterations, std::function<void(benchmark::State&)> body) {
    benchmark::RegisterBenchmark(name, std::move(body))
        ->Iterations(iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace drawbench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    try {
        drawbench::Rig rig;
        benchmark::AddCustomContext("device", rig.info().name + ", " + rig.info().driver);
        registerBaselineCases(rig);
        registerScaleCases(rig);
        drawbench::registerCalibration(rig.info().isSoftware());
        benchmark::RunSpecifiedBenchmarks();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 3;
    }
}
