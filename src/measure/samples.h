#pragma once

#include <array>
#include <map>

#include "protocol/messages.h"
#include "stats/estimates.h"

namespace drawbench {

enum class Timing { Cpu, Gpu, Cull, Frame };
inline constexpr std::array kTimings{Timing::Cpu, Timing::Gpu, Timing::Cull, Timing::Frame};

const char* nameOf(Timing timing);

// One timing of one variant in one launch, in milliseconds.
struct Series {
    // The mean of each round's frames, so that work done only now and then counts.
    std::vector<double> rounds;
    std::vector<double> frames;
};

struct LaunchSamples {
    std::map<Timing, Series> series;
    std::vector<ClockCheck> clocks;
    std::vector<double> gpuClocksMhz;
    double setupMs = 0;
};

// One variant's samples, by launch number. Variants that share a launch share its rounds.
using Samples = std::map<int, LaunchSamples>;

// The median round of each launch that has this timing.
std::vector<double> launchValues(const Samples& samples, Timing timing);
std::vector<double> frameValues(const Samples& samples, Timing timing);

// The mean over all blocks; empty where the device does not tell.
std::optional<double> gpuClockMhz(const Samples& samples);

// Says that two variants ran at different GPU clocks; else empty.
std::string clockDoubt(std::optional<double> megahertz, std::optional<double> other);

// The frame time of the run's last third over that of its first.
double driftOf(const Samples& samples);

// Empty where the timing was not measured.
std::optional<Estimate> estimateTime(const Samples& samples, Timing timing);

// Paired round by round, so that drift cancels. Empty when the two never shared a launch, or their timestamps are
// faulty. The chance of a false verdict is shared among `comparisons`.
std::optional<Ratio> compareTimes(const Samples& variant, const Samples& baseline, Timing timing, double margin,
                                  std::size_t comparisons = 1);

// The 95th-percentile frame, with an interval from those of the launches. Empty where the timing was not measured.
std::optional<Estimate> estimateTail(const Samples& samples, Timing timing);

// Says how the GPU's timestamps disagree with the host's clock around the fences; empty when they agree.
std::optional<std::string> timestampFault(const Samples& samples);

}  // namespace drawbench
