// Each benchmark alternates one of the product's paths with a baseline, and reports both times and their ratio.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "bench/baselines.h"
#include "bench/rig.h"
#include "inspect/captures.h"
#include "plan/camera.h"
#include "plan/prepared_scenario.h"
#include "results/report.h"
#include "stats/difference.h"
#include "worker/renderer.h"

namespace drawbench {
namespace {

struct Case {
    const char* name;
    Settings settings;
    BaselineFactory baseline;
    Timings timing;
};

void compareWithBaseline(benchmark::State& state, Rig& rig, const Case& test) {
    const PreparedScenario scenario(loadExperiment("cubes", test.settings), rig.info());
    const PlannedVariant* planned = scenario.planned(0);
    if (planned == nullptr) {
        state.SkipWithError(scenario.refusal(0).message.c_str());
        return;
    }
    Renderer ours(rig.resources, planned->plan);
    const auto baseline = test.baseline(rig.resources, planned->plan);
    const Picture picture = pictureOf(ours.capture(rig.loop, 0));
    rig.loop.run(*baseline, Phase::Prime, std::array{0U});
    const bool draws = test.baseline != emptyFrame;
    if (draws && shareDiffering(picture, pictureOf(readPicture(rig.device, baseline->picture(), Readback::Pixels))) >
                     kMostPixelsDiffering) {
        state.SkipWithError("the two pictures differ");
        return;
    }

    const std::vector<uint> frames =
        spreadFrames(planned->plan.frames.size(), rig.info().isSoftware() || planned->instances > 1'000'000 ? 4 : 32);
    alternate(state, rig, ours, *baseline, frames, test.timing);
}

std::vector<Case> cases() {
    constexpr auto kCpu = &BlockSamples::cpuMs;
    constexpr auto kCull = &BlockSamples::cullMs;

    return {
        {"cpu/per-draw/10k/bare-loop", allInView("per-draw"), bareLoop, kCpu},
        {"cpu/per-draw-resident/10k/bare-draws", with(allInView("per-draw"), "per_draw.constants=resident"), bareDraws,
         kCpu},
        {"cpu/instanced/10k/textbook", allInView("instanced"), textbookInstanced, kCpu},
        {"cpu/instanced/field-1M/textbook", field("instanced", 1'000'000), textbookInstanced, kCpu},
        {"cpu/merged/10k/empty-frame", allInView("merged"), emptyFrame, kCpu},
        {"cpu/indirect/10k/empty-frame", allInView("indirect"), emptyFrame, kCpu},
        {"cpu/indirect-reused/10k/empty-frame", with(allInView("indirect"), "reuse_commands=true"), emptyFrame, kCpu},
        {"cpu/indirect/10k/textbook", allInView("indirect"), textbookIndirect, kCpu},
        {"gpu/indirect-buffer/10k/textbook", with(allInView("indirect"), "instance_fetch=buffer"), textbookIndirect,
         &BlockSamples::gpuMs},
        {"gpu/indirect/10k/textbook", allInView("indirect"), textbookIndirect, &BlockSamples::gpuMs},
        {"cull/indirect/10k/textbook", allInView("indirect"), textbookIndirect, kCull},
        {"cull/indirect/field-1M/textbook", field("indirect", 1'000'000), textbookIndirect, kCull},
        {"cull/indirect/field-10M/textbook", field("indirect", 10'000'000), textbookIndirect, kCull},
        {"cull/indirect/field-50M/textbook", field("indirect", 50'000'000), textbookIndirect, kCull},
        {"cull/indirect/10M/textbook", allInView("indirect", 10'000'000), textbookIndirect, kCull}};
}

}  // namespace

void registerBaselineCases(Rig& rig) {
    for (const Case& test : cases()) {
        const uint count =
            std::get<Recipe>(loadExperiment("cubes", test.settings).variants[0].scenario.layers[0].placement).count;
        // Skip a case too large for the textbook baselines, which keep 80 bytes an instance in one binding.
        if (count * 80ULL > rig.device.adapter().limits.maxStorageBufferRange) continue;
        registerCase(test.name, rig.info().isSoftware() || count > 1'000'000 ? 5 : 21,
                     [&rig, test](benchmark::State& state) { compareWithBaseline(state, rig, test); });
    }
}

}  // namespace drawbench
