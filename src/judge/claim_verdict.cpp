#include "judge/claim_verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace drawbench {
namespace {

bool holds(const Bounds& bounds, double value) {
    return value >= bounds.least.value_or(-HUGE_VAL) && value <= bounds.most.value_or(HUGE_VAL);
}

std::string describe(const Bounds& bounds) {
    if (bounds.least && bounds.most) return fmt::format("{:.3g} to {:.3g}", *bounds.least, *bounds.most);
    return bounds.least ? fmt::format("at least {:.3g}", *bounds.least)
                        : fmt::format("at most {:.3g}", bounds.most.value_or(0));
}

// The ratios that count as going the published way. There are none if the bounds include 1, which is no change.
Bounds directionOf(const ClaimRow& row, double share, double margin) {
    const double published = row.publishedRatio.value_or(1);
    if (const double least = row.ratio.least.value_or(0); least > 1)
        return {.least = std::min(least, std::max(std::pow(std::max(published, least), share), 1 + margin))};
    if (const double most = row.ratio.most.value_or(1); most < 1)
        return {.most = std::max(most, std::min(std::pow(std::min(published, most), share), 1 / (1 + margin)))};
    return {};
}

}  // namespace

VerdictRange worstOf(const std::vector<VerdictRange>& checks) {
    if (checks.empty()) return {ClaimVerdict::Untestable, ClaimVerdict::Untestable, "it has no check with bounds"};
    VerdictRange whole =
        std::ranges::max(checks, {}, [](const VerdictRange& check) { return std::pair(check.worst, check.best); });
    whole.best = std::ranges::max(checks, {}, &VerdictRange::best).best;
    return whole;
}

VerdictRange judgeCheck(const ClaimRow& row, const Estimate& measured, double directionShare, double margin) {
    const Bounds& bounds = row.ratio ? row.ratio : row.value;
    const Bounds direction = directionOf(row, directionShare, margin);
    const auto verdictAt = [&](double value) {
        if (holds(bounds, value)) return ClaimVerdict::Holds;
        return direction && holds(direction, value) ? ClaimVerdict::DirectionOnly : ClaimVerdict::DoesNotHold;
    };
    const auto [low, high] = measured.interval.value_or(Interval{measured.value, measured.value});
    const double nearestToBounds = std::clamp(bounds.least.value_or(-HUGE_VAL), low, high);
    const auto [best, worst] = std::minmax({verdictAt(low), verdictAt(high), verdictAt(nearestToBounds)});

    const std::string figure =
        best == worst ? threeDigits(measured.value) : threeDigits(low) + " to " + threeDigits(high);
    std::string reason = row.ratio ? fmt::format("{} is {} times {}", row.variant, figure, row.baseline)
                                   : fmt::format("{} is {}", row.variant, figure);
    if (worst == ClaimVerdict::DoesNotHold && best != ClaimVerdict::Holds && direction) {
        reason += ", and even the published direction needs " + describe(direction);
    } else {
        reason += best == ClaimVerdict::DirectionOnly ? ", which goes the published way, but the claim needs "
                                                      : ", and the claim needs ";
        reason += describe(bounds);
    }
    return {best, worst, reason};
}

}  // namespace drawbench
