#include "stats/estimates.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace drawbench {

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
    const double middle = median(values);
    if (values.size() < kLeastLaunches || std::ranges::min(values) <= 0) return {middle};
    std::vector<double> logs(values.size());
    std::ranges::transform(values, logs.begin(), [](double value) { return std::log(value); });
    const double centre = mean(logs);
    double squares = 0;
    for (const double value : logs) squares += (value - centre) * (value - centre);
    const auto count = static_cast<double>(values.size());
    const double reach =
        quantile(boost::math::students_t(count - 1), 1 - alpha / 2) * std::sqrt(squares / (count - 1) / count);
    return {middle, Interval{std::min(middle, std::exp(centre - reach)), std::max(middle, std::exp(centre + reach))}};
}

Verdict judge(const Estimate& ratio, double margin) {
    if (!ratio.interval) return Verdict::Inconclusive;
    const auto [low, high] = *ratio.interval;
    if (low > 1 + margin) return Verdict::Slower;
    if (high < 1 / (1 + margin)) return Verdict::Faster;
    return low >= 1 / (1 + margin) && high <= 1 + margin ? Verdict::Same : Verdict::Inconclusive;
}

double drift(std::span<const double> values) {
    const auto third = std::ssize(values) / 3;
    if (third < 2) return 1;
    return median({values.end() - third, values.end()}) / median({values.begin(), values.begin() + third});
}

}  // namespace drawbench
