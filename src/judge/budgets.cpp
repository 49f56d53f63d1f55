#include "judge/budgets.h"

#include <fmt/core.h>

#include "base/text.h"
#include "results/frame_rate.h"

namespace drawbench {
namespace {

// On a headset, a frame rate is held only if the compositor gets its share of the GPU too.
bool sharesTheGpu(const Budget& budget, const Target& target) {
    return budget.metric == MetricId::Fps && target.compositorShare > 0;
}

Metric metricFor(const Budget& budget, const VariantResult& variant, const Target& target) {
    const Metrics& metrics = variant.metrics;
    if (!sharesTheGpu(budget, target)) return metricIn(metrics, budget.metric);
    return rateBesideCompositor(metricIn(metrics, MetricId::FrameMs), metricIn(metrics, MetricId::GpuMs),
                                target.compositorShare);
}

std::optional<double> figureFor(const Budget& budget, const Metric& metric) {
    if (budget.statistic == Statistic::Value && metric.overPath) return metric.overPath->worst;
    if (budget.statistic == Statistic::Value || budget.statistic == Statistic::Mean) return metric.value;
    return budget.statistic == Statistic::P95 ? metric.p95 : metric.p99;
}

// What keeps a measured metric from being judged so far.
std::optional<std::string> doubtAbout(const Budget& budget, const Metric& metric) {
    if (!figureFor(budget, metric)) return "too few frames were measured for that percentile; raise --time";
    const auto& interval = metric.interval;
    if (budget.statistic != Statistic::Value || !interval || budget.limit <= interval->low ||
        budget.limit >= interval->high)
        return std::nullopt;
    return fmt::format("it lies between {} and {}; raise --time", threeDigits(interval->low),
                       threeDigits(interval->high));
}

}  // namespace

std::optional<Problem> checkBudget(const Budget& budget, const VariantResult& variant, const Target& target,
                                   const DeviceInfo& device) {
    const auto undecided = [&](const std::string& why) {
        return Problem{ExitCode::Undecided,
                       fmt::format("{}: the budget on {} cannot be judged: {}", variant.name, budget.key(), why),
                       variant.name};
    };
    if (!variant.ran()) return undecided("the variant did not run");
    if (variant.picture.empty) return undecided("its frames show nothing");
    if (infoOf(budget.metric).isTime() && device.isSoftware()) return undecided("these are software timings");
    const Metric metric = metricFor(budget, variant, target);
    if (!metric.value) return undecided(metric.reason);
    if (const auto doubt = doubtAbout(budget, metric)) return undecided(*doubt);

    const double value = figureFor(budget, metric).value_or(0);
    const bool isFloor = infoOf(budget.metric).better == Better::Higher;
    std::string aside;
    if (sharesTheGpu(budget, target))
        aside = fmt::format(" with {:.0f}% of the GPU left to the compositor", target.compositorShare * 100);
    if (budget.statistic == Statistic::Value && metric.overPath)
        aside = fmt::format(" at frame {}", metric.overPath->worstFrame);
    if (isFloor ? value >= budget.limit : value <= budget.limit) return std::nullopt;
    return Problem{
        ExitCode::CheckFailed,
        fmt::format("{}: {} is {}{}, which is {} {} its budget of {}", variant.name, budget.key(), threeDigits(value),
                    aside, threeDigits(std::abs(value - budget.limit)), isFloor ? "under" : "over", budget.limit),
        variant.name};
}

bool needsMoreTime(const Budget& budget, const VariantResult& variant, const Target& target) {
    const Metric metric = metricFor(budget, variant, target);
    return metric.value && doubtAbout(budget, metric);
}

}  // namespace drawbench
