#include "analysis/budgets.h"

#include "analysis/metrics.h"
#include "base/error.h"
#include "base/text.h"
#include "report/text_table.h"

namespace drawbench {
namespace {

std::string keyOf(const Budget& budget) {
    return budget.statistic == "value" ? budget.metric : budget.metric + "." + budget.statistic;
}

// The figure, or why there is none.
std::variant<double, std::string> readStatistic(const VariantResult& variant, const std::string& name,
                                                const std::string& statistic) {
    const Metric& metric = *variant.metrics.find(name);
    if (!metric.value) return metric.reason;
    if (statistic == "value") return *metric.value;
    const std::optional<double> tail = statistic == "p95" ? metric.p95 : metric.p99;
    if (!tail) return "too few frames were measured for that percentile; raise --time";
    return *tail;
}

}  // namespace

void validateMetricNames(const Experiment& experiment) {
    const std::vector<std::string> names = metricNames();
    for (const ClaimRow& row : experiment.claim.value_or(Claim{}).rows) {
        if (std::ranges::count(names, row.metric) == 0)
            throw InputError("claim: {}: unknown metric; {}", row.metric, suggest(row.metric, names));
    }
    for (const Budget& budget : experiment.budgets) {
        if (std::ranges::count(names, budget.metric) == 0) {
            throw InputError("budgets.{}: unknown metric; {}", keyOf(budget), suggest(budget.metric, names));
        }
        const bool hasTail = isTime(budget.metric) && budget.metric != "setup_ms";
        if (budget.statistic != "value" && !(hasTail && (budget.statistic == "p95" || budget.statistic == "p99"))) {
            throw InputError("budgets.{}: unknown statistic; frame times have p95 and p99, and other metrics none",
                             keyOf(budget));
        }
    }
}

std::optional<Problem> checkBudget(const Budget& budget, const VariantResult& variant, const Target& target,
                                   const DeviceInfo& device) {
    const auto undecided = [&](const std::string& why) {
        return Problem{ExitCode::Undecided,
                       fmt::format("{}: the budget on {} cannot be judged: {}", variant.name, keyOf(budget), why),
                       variant.name};
    };
    if (variant.status != Status::Ok) return undecided("the variant did not run");
    if (isTime(budget.metric) && device.isSoftware()) return undecided("these are software timings");
    const auto figure = readStatistic(variant, budget.metric, budget.statistic);
    if (const auto* why = std::get_if<std::string>(&figure)) return undecided(*why);
    double value = std::get<double>(figure);

    const bool isFloor = budget.metric.ends_with("fps");
    std::string aside;
    if (budget.metric == "fps" && target.compositorShare > 0) {
        const auto gpuMs = readStatistic(variant, "gpu_ms", budget.statistic);
        if (const auto* why = std::get_if<std::string>(&gpuMs)) return undecided(*why);
        value = std::min(value, 1000 * (1 - target.compositorShare) / std::get<double>(gpuMs));
        aside = fmt::format(" with {:.0f}% of the GPU left to the compositor", target.compositorShare * 100);
    }
    const auto& interval = variant.metrics.find(budget.metric)->interval;
    if (budget.statistic == "value" && aside.empty() && interval && interval->low < budget.limit &&
        budget.limit < interval->high)
        return undecided(fmt::format("it lies between {} and {}; raise --time", threeDigits(interval->low),
                                     threeDigits(interval->high)));
    if (isFloor ? value >= budget.limit : value <= budget.limit) return std::nullopt;
    return Problem{
        ExitCode::CheckFailed,
        fmt::format("{}: {} is {}{}, which is {} {} its budget of {}", variant.name, keyOf(budget), threeDigits(value),
                    aside, threeDigits(std::abs(value - budget.limit)), isFloor ? "under" : "over", budget.limit),
        variant.name};
}

bool canJudge(const Budget& budget, const Samples& samples) {
    const bool isRate = budget.metric.ends_with("fps");
    const double limitMs = isRate ? 1000 / budget.limit : budget.limit;
    return std::ranges::none_of(kTimings, [&](Timing timing) {
        const auto time = estimateTime(samples, timing);
        if ((isRate ? "frame_ms" : budget.metric) != nameOf(timing) || !time || !time->interval) return false;
        if (budget.statistic != "value")
            return !percentile(frameValues(samples, timing), budget.statistic == "p95" ? 0.95 : 0.99);
        return time->interval->low < limitMs && limitMs < time->interval->high;
    });
}

}  // namespace drawbench
