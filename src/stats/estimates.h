#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace drawbench {

// Fewer launches than this give no interval and no verdict.
inline constexpr std::size_t kLeastLaunches = 5;

struct Interval {
    double low = 0;
    double high = 0;
};

struct Estimate {
    double value = 0;
    std::optional<Interval> interval;
};

enum class Verdict { Faster, Slower, Same, Inconclusive };

struct Ratio {
    Estimate estimate;
    Verdict verdict = Verdict::Inconclusive;
    // Why there is no verdict, whatever the interval.
    std::string reason;
};

// Values must not be empty.
double mean(std::span<const double> values);
double median(std::vector<double> values);

// By nearest rank. Empty unless at least two values lie beyond it.
std::optional<double> percentile(std::vector<double> values, double share);

// The median of positive values, one from each launch, and Student's interval for the mean of their logarithms, widened
// to hold that median.
Estimate estimateFromLaunches(const std::vector<double>& values, double alpha);

// The same for the ratio of two sets of launches that are not paired, by Welch's interval.
Estimate estimateUnpairedRatio(const std::vector<double>& over, const std::vector<double>& under, double alpha);

// For a ratio of times.
Verdict judge(const Estimate& ratio, double margin);

// For a gate, which asks only whether a ratio is over the margin. Empty when its interval does not tell.
std::optional<bool> isSlower(const Estimate& ratio, double margin);

// The last third's median over the first third's; 1 for fewer than six values.
double drift(std::span<const double> values);

}  // namespace drawbench
