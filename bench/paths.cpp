// Each benchmark alternates one of the product's paths with a baseline, and reports both times and their ratio.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "analysis/captures.h"
#include "analysis/prepared.h"
#include "bench/baselines.h"
#include "plan/camera.h"
#include "report/report.h"
#include "stats/difference.h"
#include "worker/renderer.h"

namespace drawbench {
namespace {

struct Rig {
    static Adapter bestAdapter(const Instance& instance) {
        return std::ranges::min(instance.adapters(), {}, [](const Adapter& adapter) { return adapter.info.type; });
    }

    Instance instance{false};
    Device device{instance, bestAdapter(instance)};
    FrameLoop loop{device};
    Resources resources{device};
};

struct Case {
    const char* name;
    // The --set arguments that make the scene from the cubes.
    std::vector<std::string> settings;
    BaselineFactory baseline;
    std::vector<float> BlockSamples::* timing;
};

std::vector<std::string> allInView(const char* path, uint count = 10'000) {
    return {"sweep=null", fmt::format("path={}", path), fmt::format("layers.cubes.count={}", count),
            "camera.orbit=360"};
}

std::vector<std::string> with(std::vector<std::string> settings, const char* setting) {
    settings.emplace_back(setting);
    return settings;
}

// About 6,000 cubes are visible, whatever the count.
std::vector<std::string> field(const char* path, uint count) {
    return with(allInView(path, count),
                R"(camera={"position": [0, 3, 20], "look_at": [0, 1, 0], "far": 150, "orbit": 360})");
}

void compareWithBaseline(benchmark::State& state, Rig& rig, const Case& test) {
    const PreparedScenario scenario(loadExperiment("cubes", test.settings), rig.device.adapter().info);
    const PlannedVariant* planned = scenario.planned(0);
    if (planned == nullptr) {
        state.SkipWithError(scenario.refusal(0).c_str());
        return;
    }
    Renderer ours(rig.resources, planned->plan);
    const auto baseline = test.baseline(rig.resources, planned->plan);
    const Picture picture = pictureOf(ours.capture(rig.loop, 0));
    rig.loop.run(*baseline, Phase::Prime, std::array{0U});
    const bool draws = test.baseline != emptyFrame;
    if (draws &&
        shareDiffering(picture, pictureOf(readPicture(rig.device, baseline->picture()))) > kMostPixelsDiffering) {
        state.SkipWithError("the two pictures differ");
        return;
    }

    const std::vector<uint> frames = spreadFrames(
        planned->plan.frames.size(), rig.device.adapter().info.isSoftware() || planned->instances > 1'000'000 ? 4 : 32);
    const Phase phase =
        test.timing == &BlockSamples::cpuMs || test.timing == &BlockSamples::frameMs ? Phase::Throughput : Phase::Gpu;
    const auto timeMs = [&](Workload& workload) {
        const std::vector<float> values = rig.loop.run(workload, phase, frames).*test.timing;
        return mean(std::vector<double>(values.begin(), values.end()));
    };
    std::vector<double> oursMs;
    std::vector<double> baselineMs;
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        const double first = timeMs(ours);
        const double between = timeMs(*baseline);
        baselineMs.push_back((between + timeMs(*baseline)) / 2);
        oursMs.push_back((first + timeMs(ours)) / 2);
        ratios.push_back(oursMs.back() / baselineMs.back());
        state.SetIterationTime(oursMs.back() / 1000);
    }
    state.counters = {{"ours_ms", median(oursMs)},
                      {"baseline_ms", median(baselineMs)},
                      {"ratio", median(ratios)},
                      {"speedup", 1 / median(ratios)}};
}

std::vector<Case> cases() {
    constexpr auto kCpu = &BlockSamples::cpuMs;
    constexpr auto kCull = &BlockSamples::cullMs;

    return {{"cpu/per-draw/10k/bare-loop", allInView("per-draw"), bareLoop, kCpu},
            {"cpu/per-draw-resident/10k/bare-draws", with(allInView("per-draw"), "per_draw.constants=resident"),
             bareDraws, kCpu},
            {"cpu/instanced/10k/textbook", allInView("instanced"), textbookInstanced, kCpu},
            {"cpu/instanced/field-1M/textbook", field("instanced", 1'000'000), textbookInstanced, kCpu},
            {"cpu/merged/10k/empty-frame", allInView("merged"), emptyFrame, kCpu},
            {"cpu/indirect/10k/empty-frame", allInView("indirect"), emptyFrame, kCpu},
            {"cpu/indirect-recorded/10k/empty-frame", with(allInView("indirect"), "indirect.reuse_commands=false"),
             emptyFrame, kCpu},
            {"cpu/indirect/10k/textbook", allInView("indirect"), textbookIndirect, kCpu},
            {"gpu/indirect-attributes/10k/textbook", with(allInView("indirect"), "instance_fetch=attributes"),
             textbookIndirect, &BlockSamples::gpuMs},
            {"gpu/indirect/10k/textbook", allInView("indirect"), textbookIndirect, &BlockSamples::gpuMs},
            {"cull/indirect/10k/textbook", allInView("indirect"), textbookIndirect, kCull},
            {"cull/indirect/field-1M/textbook", field("indirect", 1'000'000), textbookIndirect, kCull},
            {"cull/indirect/field-10M/textbook", field("indirect", 10'000'000), textbookIndirect, kCull},
            {"cull/indirect/field-50M/textbook", field("indirect", 50'000'000), textbookIndirect, kCull},
            {"cull/indirect/10M/textbook", allInView("indirect", 10'000'000), textbookIndirect, kCull}};
}

int runAll() {
    Rig rig;
    const DeviceInfo& device = rig.device.adapter().info;
    benchmark::AddCustomContext("device", device.name + ", " + device.driver);
    for (const Case& test : cases()) {
        const uint count =
            std::get<Recipe>(loadExperiment("cubes", test.settings).variants[0].scenario.layers[0].placement).count;
        // The textbook keeps 80 bytes an instance in one binding.
        if (count * 80ULL > rig.device.adapter().limits.maxStorageBufferRange) continue;
        benchmark::RegisterBenchmark(test.name,
                                     [&rig, test](benchmark::State& state) { compareWithBaseline(state, rig, test); })
            ->Iterations(device.isSoftware() || count > 1'000'000 ? 5 : 21)
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}

}  // namespace
}  // namespace drawbench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    try {
        return drawbench::runAll();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 3;
    }
}
