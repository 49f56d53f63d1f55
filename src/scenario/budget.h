#pragma once

#include "base/json.h"
#include "results/metric_table.h"

namespace drawbench {

// Value is a time's own estimate, or a count's worst frame. The others are taken over the frames.
enum class Statistic { Value, Mean, P95, P99 };

// A limit that every variant must keep to.
struct Budget {
    MetricId metric{};
    Statistic statistic = Statistic::Value;
    double limit = 0;

    // As a scenario writes it, such as "frame_ms.p95".
    std::string key() const;
};

// Takes a scenario's `budgets`. Throws an InputError for an unknown metric or statistic.
std::vector<Budget> readBudgets(const Json& limits);

}  // namespace drawbench
