// What was found for one metric.
#pragma once

#include <cstdint>

#include "results/metric_table.h"
#include "stats/estimates.h"

namespace drawbench {

// A counter's traffic is split into the first two, and the modelled traffic into the rest.
enum class TrafficPart { Read, Written, Vertices, Instances, Texels, Attachments, Blending, Uploads };
EnumNames<TrafficPart> namesOf(TrafficPart);

// How a count varies along the camera's path.
struct OverPath {
    double worst = 0;
    std::uint32_t worstFrame = 0;
    // How many of the path's frames were counted.
    std::size_t framesCounted = 0;
    // Its value in each checked frame. Empty for a count that comes from other frames too.
    std::vector<double> checked;
};

// A value and its source, or no value and the reason.
struct Metric {
    std::optional<double> value;
    std::string source;
    std::string reason;
    // It was taken frame by frame. Its interval and percentiles are still empty if the frames were too few.
    bool sampled = false;
    std::optional<Interval> interval;
    std::optional<double> p95;
    std::optional<double> p99;
    // A FrameCount of a moving scene has these, and its value is the mean.
    std::optional<OverPath> overPath;
    // The value is the sum of these, where there are any.
    std::map<TrafficPart, double> parts;

    static Metric missing(std::string why) { return {.reason = std::move(why)}; }
    std::optional<Estimate> estimate() const {
        return value ? std::optional(Estimate{*value, interval}) : std::nullopt;
    }
};

// It is empty for a variant that did not run, and an older report lacks the newer metrics.
using Metrics = std::map<MetricId, Metric>;

// A metric that is absent comes back as one with no value.
const Metric& metricIn(const Metrics& metrics, MetricId metric);
std::optional<double> valueOf(const Metrics& metrics, MetricId metric);

// The metric with `convert` applied to its value, percentiles and interval. `convert` may reverse their order.
template <class Convert>
Metric converted(Metric metric, const Convert& convert) {
    for (std::optional<double>* number : {&metric.value, &metric.p95, &metric.p99}) {
        if (*number) *number = convert(**number);
    }
    if (metric.interval) {
        const double low = convert(metric.interval->low);
        const double high = convert(metric.interval->high);
        metric.interval = {std::min(low, high), std::max(low, high)};
    }
    return metric;
}

// One variant's times over another's.
using Ratios = std::map<Timing, Ratio>;
EnumNames<Verdict> namesOf(Verdict);

}  // namespace drawbench
