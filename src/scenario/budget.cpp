#include "scenario/budget.h"

#include <nlohmann/json.hpp>

#include "base/error.h"

namespace drawbench {

static EnumNames<Statistic> namesOf(Statistic) {
    return {{Statistic::Value, "value"}, {Statistic::Mean, "mean"}, {Statistic::P95, "p95"}, {Statistic::P99, "p99"}};
}

namespace {

Budget readBudget(const std::string& key, double limit) {
    const std::size_t dot = key.find('.');
    const MetricId metric = variantMetricNamed(key.substr(0, dot));
    const auto statistic =
        dot == std::string::npos ? Statistic::Value : enumeratorNamed<Statistic>(key.substr(dot + 1));
    const MetricKind needed = statistic == Statistic::Mean ? MetricKind::FrameCount : MetricKind::FrameTime;
    if (!statistic || (statistic != Statistic::Value && infoOf(metric).kind != needed))
        throw InputError(
            "unknown statistic; frame times have p95 and p99, a frame's counts have mean, and other metrics none");
    return {metric, *statistic, limit};
}

}  // namespace

std::string Budget::key() const {
    return statistic == Statistic::Value ? nameOf(metric) : fmt::format("{}.{}", nameOf(metric), nameOf(statistic));
}

std::vector<Budget> readBudgets(const Json& limits) {
    std::vector<Budget> budgets;
    for (const auto& entry : limits.items())
        budgets.push_back(at("budgets." + entry.key(), [&] { return readBudget(entry.key(), entry.value()); }));
    return budgets;
}

}  // namespace drawbench
