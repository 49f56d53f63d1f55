#include "measure/samples.h"

#include <fmt/core.h>

#include <algorithm>

namespace drawbench {
namespace {

const Series* find(const Readings& readings, Timing timing) {
    const auto series = readings.series.find(timing);
    return series != readings.series.end() ? &series->second : nullptr;
}

// The series that gives the absolute time, from each launch that has this timing.
std::vector<const Series*> absoluteSeries(const Samples& samples, Timing timing) {
    std::vector<const Series*> all;
    for (const auto& [number, launch] : samples) {
        const Series* alone = find(launch.alone, timing);
        if (const Series* series = alone != nullptr ? alone : find(launch.interleaved, timing)) all.push_back(series);
    }
    return all;
}

std::vector<double> launchRatios(const Samples& variant, Timing timing, const Samples& baseline, Timing baseTiming) {
    std::vector<double> launches;
    for (const auto& [number, launch] : variant) {
        if (!baseline.contains(number)) continue;
        const Series* over = find(launch.interleaved, timing);
        const Series* under = find(baseline.at(number).interleaved, baseTiming);
        if (over == nullptr || under == nullptr) continue;
        std::vector<double> ratios;
        for (std::size_t round = 0; round < std::min(over->rounds.size(), under->rounds.size()); ++round) {
            if (under->rounds[round] > 0) ratios.push_back(over->rounds[round] / under->rounds[round]);
        }
        if (!ratios.empty()) launches.push_back(median(ratios));
    }
    return launches;
}

// Launches are trimmed as times are, so that one cold launch does not set two clocks apart.
std::optional<double> clockOver(const Samples& samples, Readings LaunchSamples::* readings) {
    std::vector<double> launches;
    for (const auto& [number, launch] : samples) {
        if (const auto& clocks = (launch.*readings).gpuClocksMhz; !clocks.empty()) launches.push_back(mean(clocks));
    }
    return launches.empty() ? std::nullopt : std::optional(estimateFromLaunches(launches).value);
}

// Timestamps may not claim more time than passed, nor much less than the host spent waiting for the GPU.
bool agrees(const ClockCheck& check) {
    constexpr double kMostOfWallTime = 1.05;
    constexpr double kLeastOfWaitingTime = 0.7;
    // Submitting and waking up take time that the GPU's clock does not see.
    constexpr double kSlackMsForBlock = 1;
    constexpr double kSlackMsForFrame = 0.05;
    const double slackMs = kSlackMsForBlock + kSlackMsForFrame * check.frames;
    return check.gpuSpanMs <= check.wallMs * kMostOfWallTime &&
           check.gpuBusyMs >= check.waitingMs * kLeastOfWaitingTime - slackMs;
}

}  // namespace

std::vector<double> launchValues(const Samples& samples, Timing timing) {
    std::vector<double> values;
    for (const Series* series : absoluteSeries(samples, timing)) values.push_back(median(series->rounds));
    return values;
}

std::vector<double> frameValues(const Samples& samples, Timing timing) {
    std::vector<double> values;
    for (const Series* series : absoluteSeries(samples, timing))
        values.insert(values.end(), series->frames.begin(), series->frames.end());
    return values;
}

std::optional<double> gpuClockMhz(const Samples& samples) {
    const auto alone = clockOver(samples, &LaunchSamples::alone);
    return alone ? alone : clockOver(samples, &LaunchSamples::interleaved);
}

ClockGap::ClockGap(Timing timing, std::optional<double> megahertz, std::optional<double> other) {
    if (timing == Timing::Cpu || !megahertz || !other) return;
    factor = spreadBetween(*megahertz, *other);
    constexpr double kNotableGap = 1.01;
    if (factor > kNotableGap)
        text = fmt::format(
            "the GPU ran at {:.0f} MHz for one and {:.0f} MHz for the other; on a phone or headset, try --fixed-clocks",
            *megahertz, *other);
}

ClockGap::ClockGap(Timing timing, const Samples& variant, const Samples& baseline)
    : ClockGap(timing, clockOver(variant, &LaunchSamples::interleaved),
               clockOver(baseline, &LaunchSamples::interleaved)) {}

double driftOf(const Samples& samples) {
    return drift(frameValues(samples, Timing::Frame));
}

std::optional<Estimate> estimateTime(const Samples& samples, Timing timing) {
    const std::vector<double> values = launchValues(samples, timing);
    return values.empty() ? std::nullopt : std::optional(estimateFromLaunches(values));
}

std::optional<Estimate> estimateCpuYardsticks(const Samples& samples) {
    const std::vector<double> launches = launchRatios(samples, Timing::Cpu, samples, Timing::CpuYardstick);
    return launches.empty() ? std::nullopt : std::optional(estimateFromLaunches(launches));
}

std::optional<Ratio> compareTimes(const Samples& variant, const Samples& baseline, Timing timing, double margin,
                                  Risk risk) {
    if (isFromTimestamps(timing) && (timestampFault(variant) || timestampFault(baseline))) return std::nullopt;
    const std::vector<double> launches = launchRatios(variant, timing, baseline, timing);
    if (launches.empty()) return std::nullopt;
    const ClockGap gap(timing, variant, baseline);
    const Estimate ratio = widened(estimateFromLaunches(launches, risk), gap.factor);
    return Ratio{ratio, judge(ratio, margin),
                 judge(gap.around(ratio.value), margin) == Verdict::Inconclusive ? gap.text : ""};
}

std::optional<Estimate> estimateTail(const Samples& samples, Timing timing) {
    std::vector<double> tails;
    for (const Series* series : absoluteSeries(samples, timing))
        tails.push_back(percentile(series->frames, 0.95).value_or(std::ranges::max(series->frames)));
    return tails.empty() ? std::nullopt : std::optional(estimateFromLaunches(tails));
}

bool isFromTimestamps(Timing timing) {
    return timing == Timing::Gpu || timing == Timing::Cull || timing == Timing::GpuYardstick;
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
