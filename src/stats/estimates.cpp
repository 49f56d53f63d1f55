#include "stats/estimates.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace drawbench {
namespace {

// The trimmed mean of the values' logarithms, and that mean's variance.
struct TrimmedLogMean {
    explicit TrimmedLogMean(std::vector<double> values) {
        for (double& value : values) value = std::log(value);
        std::ranges::sort(values);
        const std::size_t trimmed = values.size() / 5;
        const std::span<const double> kept = std::span(values).subspan(trimmed, values.size() - 2 * trimmed);
        centre = mean(kept);
        degreesOfFreedom = static_cast<double>(kept.size()) - 1;

        // The variance is of the Winsorised values: the trimmed ones are clamped to the range of those kept.
        for (double& value : values) value = std::clamp(value, kept.front(), kept.back());
        const double middle = mean(values);
        for (const double value : values)
            variance += (value - middle) * (value - middle) / degreesOfFreedom / (degreesOfFreedom + 1);
    }

    double degreesOfFreedom = 0;
    double centre = 0;
    double variance = 0;
};

bool canGiveInterval(const std::vector<double>& values) {
    return values.size() >= kLeastLaunches && std::ranges::min(values) > 0;
}

Estimate around(double centre, double variance, double degreesOfFreedom, Risk risk) {
    const auto reach = [&](double chance) {
        return variance > 0 ? quantile(boost::math::students_t(degreesOfFreedom), 1 - chance) * std::sqrt(variance) : 0;
    };
    return {std::exp(centre), Interval{std::exp(centre - reach(risk.below)), std::exp(centre + reach(risk.above))}};
}

}  // namespace

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::optional<double> percentile(std::vector<double> values, double share) {
    const auto rank = static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(values.size()) - 1e-9));
    if (rank < 1 || std::ssize(values) - rank < 2) return std::nullopt;
    std::ranges::nth_element(values, values.begin() + rank - 1);
    return values[static_cast<std::size_t>(rank - 1)];
}

Estimate estimateFromLaunches(const std::vector<double>& values, Risk risk) {
    if (!canGiveInterval(values)) return {median(values)};
    const TrimmedLogMean logs(values);
    return around(logs.centre, logs.variance, logs.degreesOfFreedom, risk);
}

Estimate estimateUnpairedRatio(const std::vector<double>& over, const std::vector<double>& under, Risk risk) {
    if (!canGiveInterval(over) || !canGiveInterval(under)) return {median(over) / median(under)};
    const TrimmedLogMean a(over);
    const TrimmedLogMean b(under);
    const double variance = a.variance + b.variance;
    const double degreesOfFreedom =
        variance * variance /
        (a.variance * a.variance / a.degreesOfFreedom + b.variance * b.variance / b.degreesOfFreedom);
    return around(a.centre - b.centre, variance, degreesOfFreedom, risk);
}

double spreadBetween(double a, double b) {
    return std::max(a, b) / std::min(a, b);
}

Estimate widened(Estimate estimate, double factor) {
    if (estimate.interval) estimate.interval = {estimate.interval->low / factor, estimate.interval->high * factor};
    return estimate;
}

Verdict judge(const Estimate& ratio, double margin) {
    if (!ratio.interval) return Verdict::Inconclusive;
    const auto [low, high] = *ratio.interval;
    if (low > 1 + margin) return Verdict::Slower;
    if (high < 1 / (1 + margin)) return Verdict::Faster;
    return low >= 1 / (1 + margin) && high <= 1 + margin ? Verdict::Same : Verdict::Inconclusive;
}

std::optional<bool> isSlower(const Estimate& ratio, double margin) {
    if (!ratio.interval || (ratio.interval->low <= 1 + margin && ratio.interval->high > 1 + margin))
        return std::nullopt;
    return ratio.interval->low > 1 + margin;
}

double drift(std::span<const double> values) {
    const auto third = std::ssize(values) / 3;
    if (third < 2) return 1;
    return median({values.end() - third, values.end()}) / median({values.begin(), values.begin() + third});
}

}  // namespace drawbench
