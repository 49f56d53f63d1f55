#include "workflows/run/sustain.h"

#include "base/text.h"
#include "inspect/captures.h"
#include "measure/cooling.h"

namespace drawbench {
namespace {

constexpr std::size_t kWorstFrames = 3;
constexpr int kDigits = 4;

double costMs(const PacedFrame& frame) {
    return std::max(frame.cpuMs, frame.gpuMs);
}

}  // namespace

void addSecond(Sustained& run, const PacedSecond& second, double gpuBudgetMs) {
    SustainedSecond summary{.frames = second.frames.size(), .conditions = second.conditions};
    double allMs = 0;
    for (const PacedFrame& frame : second.frames) {
        summary.missed += frame.missed;
        allMs += costMs(frame);
        if (run.overBudget && frame.gpuMs > gpuBudgetMs) ++*run.overBudget;
    }
    if (!second.frames.empty()) {
        // Each second offers only its worst frame, so that those which are kept are not neighbours in one stall.
        const PacedFrame worst = std::ranges::max(second.frames, {}, costMs);
        summary.meanMs = roundedTo(allMs / static_cast<double>(summary.frames), kDigits);
        summary.worstMs = roundedTo(costMs(worst), kDigits);
        run.worst.push_back({run.seconds.size(), worst.cameraFrame, roundedTo(worst.cpuMs, kDigits),
                             worst.gpuMs > 0 ? std::optional(roundedTo(worst.gpuMs, kDigits)) : std::nullopt});
    }
    std::ranges::stable_sort(run.worst, std::greater(),
                             [](const WorstFrame& frame) { return std::max(frame.cpuMs, frame.gpuMs.value_or(0)); });
    run.worst.resize(std::min(run.worst.size(), kWorstFrames));
    run.frames += summary.frames;
    run.missed += summary.missed;
    run.seconds.push_back(summary);
}

void sustain(const Gpu& gpu, const Plan& plan, const Target& target, const RunOptions& options,
             const std::function<std::string(PictureRef)>& keepPicture, Sustained& result) {
    result.refreshHz = target.refreshHz;
    const double periodMs = 1000 / result.refreshHz;
    Worker worker(gpu);
    worker.load(0, plan);
    Cooling(options.coolDownSeconds, options.wait).await(worker);
    worker.sustain({0, options.sustainSeconds, periodMs}, [&](PacedSecond second) {
        for (PacedFrame& frame : second.frames) frame.gpuMs = result.overBudget ? frame.gpuMs : 0;
        addSecond(result, second, periodMs * (1 - target.compositorShare));
        options.onProgress("sustaining", static_cast<double>(result.seconds.size()) / options.sustainSeconds);
    });
    for (WorstFrame& worst : result.worst)
        worst.pictureFile =
            keepPicture(std::make_shared<const Picture>(pictureOf(worker.capture({0, worst.cameraFrame}))));
}

}  // namespace drawbench
