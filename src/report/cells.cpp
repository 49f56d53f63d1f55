#include "report/cells.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace drawbench {

std::string figureOf(std::optional<double> number) {
    return number && std::isfinite(*number) ? threeDigits(*number) : "";
}

std::string countOf(std::optional<double> number) {
    constexpr double kLargestCount = 1e18;
    if (!number || !std::isfinite(*number)) return "";
    return grouped(static_cast<std::uint64_t>(std::llround(std::clamp(*number, 0.0, kLargestCount))));
}

std::string percentOf(std::optional<double> share) {
    return share && std::isfinite(*share) ? fmt::format("{:.1f}%", *share * 100) : "";
}

std::string scoreOf(std::optional<double> number) {
    return number && std::isfinite(*number) ? fmt::format("{:.4f}", *number) : "";
}

std::string estimateOf(const std::optional<Estimate>& estimate) {
    if (!estimate) return "";
    const auto& [value, interval] = *estimate;
    if (!interval || value <= 0 || !std::isfinite(value)) return figureOf(value);
    const double percent = std::max(interval->high - value, value - interval->low) / value * 100;
    // What would round to 10.0 or more loses its decimal, which keeps the cells equally wide.
    const int decimals = percent < 9.95 ? 1 : 0;
    return fmt::format("{} {:>5}", figureOf(value), fmt::format("±{:.{}f}%", percent, decimals));
}

std::string verdictOf(const Ratio& ratio) {
    const double value = ratio.estimate.value;
    const bool differs = ratio.verdict == Verdict::Faster || ratio.verdict == Verdict::Slower;
    if (!differs || !std::isfinite(value)) return nameOf(ratio.verdict);
    return fmt::format("{}× {}", threeDigits(std::max(value, 1 / value)), nameOf(ratio.verdict));
}

}  // namespace drawbench
