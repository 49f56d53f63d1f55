#include "workflows/run/summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "results/frame_rate.h"

namespace drawbench {
namespace {

double frameMsOf(const VariantResult& variant) {
    return valueOf(variant.metrics, MetricId::FrameMs).value_or(0);
}

const char* limitOf(const VariantResult& variant) {
    return isCpuBound(variant.metrics) ? "CPU" : "GPU";
}

}  // namespace

std::string summarise(const Run& run, std::span<const Subject> subjects, std::size_t baseline, double margin) {
    std::vector<std::size_t> ranked;
    for (std::size_t index = 0; index < run.variants.size(); ++index) {
        const VariantResult& variant = run.variants[index];
        if (variant.showsSomething() && variant.picture.matches != false) ranked.push_back(index);
    }
    if (ranked.empty()) {
        return run.anyVariantRan() ? "The frames show nothing, so there is no winner." : "No variant ran.";
    }
    std::ranges::stable_sort(ranked, {}, [&](std::size_t index) { return frameMsOf(run.variants[index]); });
    const VariantResult& best = run.variants[ranked[0]];
    const std::string time = threeDigits(frameMsOf(best));
    if (ranked.size() == 1)
        return fmt::format("{} takes {} ms a frame; the {} limits it.", best.name, time, limitOf(best));

    const auto slowdownOf = [&](std::size_t index) {
        return compareTimes(subjects[index].samples, subjects[ranked[0]].samples, Timing::Frame, margin)
            .value_or(Ratio{});
    };
    std::vector<std::size_t> tied;
    std::copy_if(ranked.begin() + 1, ranked.end(), std::back_inserter(tied),
                 [&](std::size_t index) { return slowdownOf(index).verdict != Verdict::Slower; });
    std::string text = fmt::format("{} is fastest at {} ms a frame", best.name, time);
    // The winner is set against the baseline, or against the runner-up if it is the baseline itself.
    const std::size_t rival = ranked[0] != baseline && std::ranges::count(ranked, baseline) > 0 ? baseline : ranked[1];
    if (std::ranges::count(tied, rival) == 0) {
        text +=
            fmt::format(", {}× as fast as {}", threeDigits(slowdownOf(rival).estimate.value), run.variants[rival].name);
    }
    if (!tied.empty()) {
        const std::string others = tied.size() > 1 ? fmt::format(" and {} more", tied.size() - 1) : "";
        text += fmt::format(", but not clearly ahead of {}{}", run.variants[tied[0]].name, others);
    }
    return fmt::format("{}; the {} limits it.", text, limitOf(best));
}

}  // namespace drawbench
