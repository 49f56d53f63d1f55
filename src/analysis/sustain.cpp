#include "analysis/sustain.h"

#include "analysis/captures.h"
#include "measure/cooling.h"

namespace drawbench {
namespace {

constexpr std::size_t kWorstFrames = 3;

double costMs(const PacedFrame& frame) {
    return std::max(frame.cpuMs, frame.gpuMs);
}

}  // namespace

void addSecond(Sustained& run, const PacedSecond& second, double gpuBudgetMs) {
    SustainedSecond summary{.frames = second.frames.size(), .conditions = second.conditions};
    for (const PacedFrame& frame : second.frames) {
        summary.missed += frame.missed;
        summary.meanMs += costMs(frame) / static_cast<double>(summary.frames);
        summary.worstMs = std::max(summary.worstMs, costMs(frame));
        run.overBudget += frame.gpuMs > gpuBudgetMs ? 1 : 0;
    }
    // One from each second, so that they are not neighbours in one stall.
    if (!second.frames.empty()) run.worst.push_back({run.seconds.size(), std::ranges::max(second.frames, {}, costMs)});
    std::ranges::stable_sort(run.worst, std::greater(), [](const WorstFrame& worst) { return costMs(worst.frame); });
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
        for (PacedFrame& frame : second.frames) frame.gpuMs = result.hasGpuTimes ? frame.gpuMs : 0;
        addSecond(result, second, periodMs * (1 - target.compositorShare));
        options.onProgress("sustaining", static_cast<double>(result.seconds.size()) / options.sustainSeconds);
    });
    for (WorstFrame& worst : result.worst)
        worst.pictureFile =
            keepPicture(std::make_shared<const Picture>(pictureOf(worker.capture({0, worst.frame.cameraFrame}))));
}

}  // namespace drawbench
