#include "stats/estimates.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace drawbench {
namespace {

// The mean of the values' logarithms, and that mean's variance.
struct LogMean {
    explicit LogMean(std::vector<double> values) : freedom(static_cast<double>(values.size()) - 1) {
        for (double& value : values) value = std::log(value);
        centre = mean(values);
        for (const double value : values) variance += (value - centre) * (value - centre) / freedom / (freedom + 1);
    }

    double freedom;
    double centre = 0;
    double variance = 0;
};

bool giveAnInterval(const std::vector<double>& values) {
    return values.size() >= kLeastLaunches && std::ranges::min(values) > 0;
}

Estimate around(double middle, double centre, double variance, double freedom, double alpha) {
    const double reach =
        variance > 0 ? quantile(boost::math::students_t(freedom), 1 - alpha / 2) * std::sqrt(variance) : 0;
    return {middle, Interval{std::min(middle, std::exp(centre - reach)), std::max(middle, std::exp(centre + reach))}};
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

Estimate estimateFromLaunches(const std::vector<double>& values, double alpha) {
    if (!giveAnInterval(values)) return {median(values)};
    const LogMean logs(values);
    return around(median(values), logs.centre, logs.variance, logs.freedom, alpha);
}

Estimate estimateUnpairedRatio(const std::vector<double>& over, const std::vector<double>& under, double alpha) {
    const double middle = median(over) / median(under);
    if (!giveAnInterval(over) || !giveAnInterval(under)) return {middle};
    const LogMean a(over);
    const LogMean b(under);
    const double variance = a.variance + b.variance;
    const double freedom =
        variance * variance / (a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom);
    return around(middle, a.centre - b.centre, variance, freedom, alpha);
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
