// Robust estimates, confidence intervals and verdicts. A sample is one launch: one fresh worker process.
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

    bool operator==(const Interval&) const = default;
};

struct Estimate {
    double value = 0;
    std::optional<Interval> interval;

    bool operator==(const Estimate&) const = default;
};

// The chances that the true value lies below an interval, and above it.
struct Risk {
    double below = 0;
    double above = 0;
};

constexpr Risk twoSided(double alpha) {
    return {alpha / 2, alpha / 2};
}

// A CI gate makes two one-sided tests. Any one "worse" fails it, so the comparisons split alpha (Bonferroni). It passes
// only if all are "no worse", which needs no correction (Berger's intersection-union test, 1982).
constexpr Risk forGate(double alpha, std::size_t comparisons) {
    return {alpha / static_cast<double>(comparisons > 0 ? comparisons : 1), alpha};
}

enum class Verdict { Faster, Slower, Same, Inconclusive };

struct Ratio {
    Estimate estimate;
    Verdict verdict = Verdict::Inconclusive;
    // Why there is no verdict, where more launches would not give one.
    std::string reason;
};

// Values must not be empty.
double mean(std::span<const double> values);
double median(std::vector<double> values);

// The same for any other range of numbers.
template <class Numbers>
double medianOf(const Numbers& values) {
    return median(std::vector<double>(values.begin(), values.end()));
}

// The nearest-rank percentile, for a `share` from 0 to 1. Empty unless at least two values lie above that rank.
std::optional<double> percentile(std::vector<double> values, double share);

// Takes one positive value per launch, and returns their geometric mean with a fifth trimmed from each end, so that one
// bad launch in five moves neither it nor its interval (Tukey and McLaughlin, 1963). With too few launches, or a zero,
// it returns the median and no interval.
Estimate estimateFromLaunches(const std::vector<double>& values, Risk risk = twoSided(0.05));

// The same for the ratio of two sets of launches that are not paired (Yuen, 1974).
Estimate estimateUnpairedRatio(const std::vector<double>& over, const std::vector<double>& under, Risk risk);

// The larger value divided by the smaller.
double spreadBetween(double a, double b);

// Widens the interval to allow for an error of up to this factor, either way.
Estimate widened(Estimate estimate, double factor);

// The verdict on a ratio of times: its whole interval must lie beyond the margin, or within it for Same.
Verdict judge(const Estimate& ratio, double margin);

// Whether a ratio is over 1 + margin, which is all that a gate asks. Empty when its interval cannot decide that.
std::optional<bool> isSlower(const Estimate& ratio, double margin);

// The last third's median over the first third's; 1 for fewer than six values.
double drift(std::span<const double> values);

}  // namespace drawbench
