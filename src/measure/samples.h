// The frame times that launches gave, and the estimates and ratios that are made from them.
#pragma once

#include <map>

#include "protocol/messages.h"
#include "results/metric_table.h"
#include "stats/estimates.h"

namespace drawbench {

// Verdicts are checked up to five times: after 5, 10, 20 and 40 launches, and at the end. Those checks share a 5%
// chance of a false verdict.
inline constexpr double kVerdictAlpha = 0.05 / 5;

bool isFromTimestamps(Timing timing);

// One timing of one variant in one launch, in milliseconds.
struct Series {
    // The mean of each round's frames, so that work done only now and then counts.
    std::vector<double> rounds;
    std::vector<double> frames;
};

struct Readings {
    std::map<Timing, Series> series;
    std::vector<double> gpuClocksMhz;
};

struct LaunchSamples {
    // These come from short blocks between those of the other variants, and give the ratios.
    Readings interleaved;
    // These come from drawing this variant alone for long enough that a slow governor chooses a clock for
    // it. Where a launch has them, they give the absolute times.
    Readings alone;
    // Each block's timestamps beside the host's clock, to check the one against the other.
    std::vector<ClockCheck> clocks;
    double setupMs = 0;
};

// One variant's samples, by launch number. Variants that share a launch share its rounds.
using Samples = std::map<int, LaunchSamples>;

// The median round of each launch that has this timing.
std::vector<double> launchValues(const Samples& samples, Timing timing);
std::vector<double> frameValues(const Samples& samples, Timing timing);

// The GPU's mean clock in the blocks that give the absolute times; empty where the device does not tell it.
std::optional<double> gpuClockMhz(const Samples& samples);

// How far apart the GPU's clocks were for two measurements. Their ratio can be wrong by up to that factor.
struct ClockGap {
    // The GPU's clock does not affect a CPU time, so that timing never has a gap.
    ClockGap(Timing timing, std::optional<double> megahertz, std::optional<double> other);
    // Takes the clocks from the blocks that give the ratio of these two.
    ClockGap(Timing timing, const Samples& variant, const Samples& baseline);

    // The narrowest interval that any number of launches could give around this ratio.
    Estimate around(double ratio) const { return widened({ratio, Interval{ratio, ratio}}, factor); }

    double factor = 1;
    // A sentence that names both clocks; empty when they are within 1% of each other.
    std::string text;
};

// The frame time of the run's last third over that of its first.
double driftOf(const Samples& samples);

// Empty where the timing was not measured.
std::optional<Estimate> estimateTime(const Samples& samples, Timing timing);

// The CPU's time over the yardstick's, paired round by round.
std::optional<Estimate> estimateCpuYardsticks(const Samples& samples);

// The variant's time over the baseline's. It is paired round by round, so that drift cancels, and widened by the gap
// between their GPU clocks. Empty when the two never shared a launch, or their timestamps are faulty.
std::optional<Ratio> compareTimes(const Samples& variant, const Samples& baseline, Timing timing, double margin,
                                  Risk risk = twoSided(kVerdictAlpha));

// The 95th-percentile frame, with an interval from those of the launches. Empty where the timing was not measured.
std::optional<Estimate> estimateTail(const Samples& samples, Timing timing);

// Says how the GPU's timestamps disagree with the host's clock around the fences; empty when they agree.
std::optional<std::string> timestampFault(const Samples& samples);

}  // namespace drawbench
