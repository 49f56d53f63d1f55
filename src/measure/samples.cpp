#include "measure/samples.h"

#include <fmt/core.h>

#include <algorithm>

namespace drawbench {
namespace {

constexpr double kAlpha = 0.05;
// Verdicts are looked at up to five times, at 5, 10, 20 and 40 launches and at the end, and share the 5% between them.
constexpr double kVerdictAlpha = kAlpha / 5;

const Series* find(const Samples& samples, int launch, Timing timing) {
    const auto found = samples.find(launch);
    if (found == samples.end()) return nullptr;
    const auto series = found->second.series.find(timing);
    return series != found->second.series.end() ? &series->second : nullptr;
}

std::vector<double> launchRatios(const Samples& variant, const Samples& baseline, Timing timing) {
    std::vector<double> launches;
    for (const auto& [launch, unused] : variant) {
        const Series* over = find(variant, launch, timing);
        const Series* under = find(baseline, launch, timing);
        if (over == nullptr || under == nullptr) continue;
        std::vector<double> ratios;
        for (std::size_t round = 0; round < std::min(over->rounds.size(), under->rounds.size()); ++round) {
            if (under->rounds[round] > 0) ratios.push_back(over->rounds[round] / under->rounds[round]);
        }
        if (!ratios.empty()) launches.push_back(median(ratios));
    }
    return launches;
}

// Slack is for submitting and waking, which the GPU's clock does not see.
bool agrees(const ClockCheck& check) {
    const double slackMs = 1 + 0.05 * check.frames;
    return check.gpuSpanMs <= check.wallMs * 1.05 && check.gpuBusyMs >= check.waitingMs * 0.7 - slackMs;
}

}  // namespace

std::vector<double> launchValues(const Samples& samples, Timing timing) {
    std::vector<double> values;
    for (const auto& [launch, unused] : samples) {
        if (const Series* series = find(samples, launch, timing)) values.push_back(median(series->rounds));
    }
    return values;
}

std::vector<double> frameValues(const Samples& samples, Timing timing) {
    std::vector<double> values;
    for (const auto& [launch, unused] : samples) {
        if (const Series* series = find(samples, launch, timing))
            values.insert(values.end(), series->frames.begin(), series->frames.end());
    }
    return values;
}

std::optional<double> gpuClockMhz(const Samples& samples) {
    std::vector<double> readings;
    for (const auto& [launch, measured] : samples)
        std::ranges::copy(measured.gpuClocksMhz, std::back_inserter(readings));
    return readings.empty() ? std::nullopt : std::optional(mean(readings));
}

double driftOf(const Samples& samples) {
    return drift(frameValues(samples, Timing::Frame));
}

std::optional<Estimate> estimateTime(const Samples& samples, Timing timing) {
    const std::vector<double> values = launchValues(samples, timing);
    return values.empty() ? std::nullopt : std::optional(estimateFromLaunches(values, kAlpha));
}

std::optional<Ratio> compareTimes(const Samples& variant, const Samples& baseline, Timing timing, double margin,
                                  std::size_t comparisons) {
    const bool onGpu = timing == Timing::Gpu || timing == Timing::Cull;
    if (onGpu && (timestampFault(variant) || timestampFault(baseline))) return std::nullopt;
    const std::vector<double> launches = launchRatios(variant, baseline, timing);
    if (launches.empty()) return std::nullopt;
    const Estimate ratio = estimateFromLaunches(launches, kVerdictAlpha / static_cast<double>(comparisons));
    const std::string doubt = timing == Timing::Cpu ? "" : clockDoubt(gpuClockMhz(variant), gpuClockMhz(baseline));
    return Ratio{ratio, doubt.empty() ? judge(ratio, margin) : Verdict::Inconclusive, doubt};
}

std::string clockDoubt(std::optional<double> megahertz, std::optional<double> other) {
    if (!megahertz || !other || std::abs(*megahertz / *other - 1) <= 0.01) return "";
    return fmt::format("the GPU ran at {:.0f} MHz for one and {:.0f} MHz for the other; try --fixed-clocks", *megahertz,
                       *other);
}

std::optional<Estimate> estimateTail(const Samples& samples, Timing timing) {
    std::vector<double> tails;
    for (const auto& [launch, unused] : samples) {
        if (const Series* series = find(samples, launch, timing))
            tails.push_back(percentile(series->frames, 0.95).value_or(std::ranges::max(series->frames)));
    }
    return tails.empty() ? std::nullopt : std::optional(estimateFromLaunches(tails, kAlpha));
}

const char* nameOf(Timing timing) {
    return std::array{"cpu_ms", "gpu_ms", "cull_ms", "frame_ms"}.at(static_cast<std::size_t>(timing));
}

std::optional<std::string> timestampFault(const Samples& samples) {
    ClockCheck faulty;
    int faults = 0;
    int blocks = 0;
    for (const auto& [launch, measured] : samples) {
        for (const ClockCheck& check : measured.clocks) {
            ++blocks;
            if (agrees(check)) continue;
            ++faults;
            faulty = check;
        }
    }
    // Another process on the GPU, or a late wake-up, spoils some blocks; a broken clock spoils most.
    if (faults * 2 <= blocks) return std::nullopt;
    return fmt::format(
        "the GPU's timestamps disagree with the fence: they gave {:.2f} ms for frames that took {:.2f} ms",
        faulty.gpuBusyMs, faulty.wallMs);
}

}  // namespace drawbench
