#include "judge/saved_times.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "measure/samples.h"
#include "results/frame_rate.h"

namespace drawbench {
namespace {

// A yardstick that moved by less than this factor is not mentioned.
constexpr double kNotableMove = 1.02;
// A scene is taken to slow down by at most the yardstick's slowdown to this power.
constexpr double kMostSensitivity = 1.5;

std::optional<double> positiveValueOf(const VariantResult& variant, MetricId metric) {
    const auto value = valueOf(variant.metrics, metric);
    return value > 0 ? value : std::nullopt;
}

// The yardstick of the processor that sets this time.
Timing yardstickFor(const VariantResult& variant, Timing timing) {
    const bool onCpu = timing == Timing::Frame ? isCpuBound(variant.metrics) : timing == Timing::Cpu;
    return onCpu ? Timing::CpuYardstick : Timing::GpuYardstick;
}

// How one yardstick's time changed between the two runs. Where the reports lack it, the machine is taken not to have
// changed.
struct SpeedChange {
    SpeedChange(const VariantResult& before, const VariantResult& after, Timing yardstick) {
        const auto beforeMs = positiveValueOf(before, metricOf(yardstick));
        const auto afterMs = positiveValueOf(after, metricOf(yardstick));
        if (!beforeMs || !afterMs) return;
        slowdown = *afterMs / *beforeMs;
        if (size() <= kNotableMove) return;
        text = fmt::format(
            "the {}'s speed moved, as its yardstick took {} ms before and {} ms after; `run --against` times both "
            "versions together",
            yardstick == Timing::CpuYardstick ? "CPU" : "GPU", threeDigits(*beforeMs), threeDigits(*afterMs));
    }

    double size() const { return spreadBetween(slowdown, 1); }

    double slowdown = 1;
    std::string text;
};

}  // namespace

std::optional<SavedRatio> compareSavedTimes(const VariantResult& before, const VariantResult& after, Timing timing,
                                            Risk risk) {
    const std::vector<double> under = before.samplesOf(timing).launches;
    const std::vector<double> over = after.samplesOf(timing).launches;
    if (under.empty() || over.empty()) return std::nullopt;

    const MetricId yardstick = MetricId::YardstickCpuMs;
    if (positiveValueOf(before, yardstick).has_value() != positiveValueOf(after, yardstick).has_value()) {
        return SavedRatio{{estimateUnpairedRatio(over, under, risk).value},
                          "one run is from drawbench 0.1, which drew and timed frames in another way; make it again"};
    }

    const ClockGap clocks(timing, positiveValueOf(before, MetricId::GpuClockMhz),
                          positiveValueOf(after, MetricId::GpuClockMhz));
    // Where the limit has passed from one processor to the other, either may be the cause.
    const SpeedChange speed = std::ranges::max({SpeedChange(before, after, yardstickFor(before, timing)),
                                                SpeedChange(before, after, yardstickFor(after, timing))},
                                               {}, &SpeedChange::size);
    // A change of clock that the yardstick shows is allowed for already.
    Estimate ratio = widened(estimateUnpairedRatio(over, under, risk), std::max(1.0, clocks.factor / speed.size()));
    ratio.value /= speed.slowdown;
    const double mostSlowdown = std::pow(speed.slowdown, kMostSensitivity);
    if (ratio.interval)
        ratio.interval = {ratio.interval->low / std::max(1.0, mostSlowdown),
                          ratio.interval->high / std::min(1.0, mostSlowdown)};
    return SavedRatio{ratio, speed.text.empty() ? clocks.text : speed.text};
}

std::optional<double> leastSoftwareSlowdown(const VariantResult& before, const VariantResult& after, Timing timing) {
    constexpr double kSchedulerDelayMs = 2;
    const auto beforeMs = positiveValueOf(before, metricOf(timing));
    const std::vector<double> launches = after.samplesOf(timing).launches;
    if (!beforeMs || launches.empty() || std::ranges::min(launches) < *beforeMs + kSchedulerDelayMs)
        return std::nullopt;
    double machine = 1;
    for (const Timing yardstick : kYardsticks)
        machine = std::max(machine, SpeedChange(before, after, yardstick).slowdown);
    return std::ranges::min(launches) / *beforeMs / machine;
}

}  // namespace drawbench
