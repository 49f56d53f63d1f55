// Measures how often drawbench's verdicts are right, on real renders whose true difference is known.
#include <fmt/core.h>

#include "bench/rig.h"
#include "devices/local.h"
#include "devices/process.h"
#include "workflows/run/run.h"

namespace drawbench {
namespace {

constexpr int kRuns = 3;
constexpr int kComparisonsInARun = 10;

// Compares `copies` variants of `sheets` blended quads with a baseline of 100. GPU time follows the number of quads.
Run runSheets(const Gpu& gpu, int sheets, int copies, double seconds) {
    std::vector<std::string> settings;
    settings.reserve(copies);
    for (int copy = 0; copy < copies; ++copy)
        settings.push_back(fmt::format(R"(variants.copy{}={{"layers.sheets.count": {}}})", copy, sheets));
    const PreparedScenario scenario(parseExperiment(R"({
        "target": {"width": 512, "height": 288, "software_scale": 0.2}, "path": "instanced", "measure": {"quality": false, "bandwidth": false},
        "camera": {"position": [0, 0, 0.4], "look_at": [0, 0, 0]}, "variants": {"base": {}},
        "layers": {"sheets": {"mesh": "quad", "count": 100, "placement": {"spacing": 0}, "material": {"alpha": "blend"}}}})",
                                                    "sheets", settings),
                                    gpu.info);
    PictureFiles files;
    return runScenario(gpu, scenario, {seconds}, files);
}

void countVerdicts(benchmark::State& state, const Gpu& gpu, int sheets, double seconds) {
    for (const Verdict verdict : {Verdict::Faster, Verdict::Slower, Verdict::Same, Verdict::Inconclusive})
        state.counters[nameOf(verdict)] = 0;
    double longest = 0;
    for (int run = 0; run < kRuns; ++run) {
        const double start = secondsNow();
        const Run measured = runSheets(gpu, sheets, kComparisonsInARun, seconds);
        for (const Comparison& comparison : measured.comparisons)
            state.counters[nameOf(comparison.times.at(Timing::Gpu).verdict)].value += 1;
        longest = std::max(longest, secondsNow() - start);
    }
    state.counters["longest_run_s"] = longest;
}

}  // namespace

void registerCalibration(bool software) {
    const auto add = [](const std::string& name, const std::function<void(benchmark::State&, const Gpu&)>& body) {
        registerCase(("calibration/" + name).c_str(), 1, [body](benchmark::State& state) {
            const double start = secondsNow();
            while (state.KeepRunning()) {
                body(state, chooseGpu(localGpus(programFolder(), false), ""));
                state.SetIterationTime(secondsNow() - start);
            }
        });
    };
    const double seconds = software ? 6 : 2.5;
    add("identical", [=](benchmark::State& state, const Gpu& gpu) { countVerdicts(state, gpu, 100, seconds); });
    add("identical-under-load", [=](benchmark::State& state, const Gpu& gpu) {
        const auto load = ChildProcess::start("/bin/sh", {"-c", "while :; do :; done"}, {});
        countVerdicts(state, gpu, 100, seconds);
    });
    for (const int percent : software ? std::vector{25} : std::vector{3, 2}) {
        add(fmt::format("{}-percent", percent), [=](benchmark::State& state, const Gpu& gpu) {
            state.counters["long_run_ratio"] = runSheets(gpu, 100 + percent, 1, software ? 40 : 6)
                                                   .comparisons.at(0)
                                                   .times.at(Timing::Gpu)
                                                   .estimate.value;
            countVerdicts(state, gpu, 100 + percent, software ? 16 : seconds);
        });
    }
}

}  // namespace drawbench
