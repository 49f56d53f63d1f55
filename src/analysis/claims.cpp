#include "analysis/claims.h"

#include <cmath>

#include "analysis/metrics.h"

namespace drawbench {
namespace {

ClaimVerdict judgeValue(const Interval& measured, const Bounds& bounds) {
    const double least = bounds.least.value_or(-HUGE_VAL);
    const double most = bounds.most.value_or(HUGE_VAL);
    if (measured.low >= least && measured.high <= most) return ClaimVerdict::Holds;
    return measured.high < least || measured.low > most ? ClaimVerdict::DoesNotHold : ClaimVerdict::Inconclusive;
}

Interval spanOf(const Estimate& estimate) {
    return estimate.interval.value_or(Interval{estimate.value, estimate.value});
}

class Judge {
public:
    Judge(const Experiment& experiment, const Run& run, std::span<const Subject> subjects)
        : experiment_(experiment), run_(run), subjects_(subjects) {}

    ClaimResult::Row judge(const ClaimRow& claimed) const {
        ClaimResult::Row row{claimed};
        row.value = valueOf(claimed.variant, claimed.metric, row.reason);
        if (const auto under = valueOf(claimed.baseline, claimed.metric, row.reason);
            row.value && under && claimed.variant != claimed.baseline) {
            if (under->value > 0) row.ratio = ratioOf(claimed, *row.value, *under, row.reason);
        }
        if (!claimed.ratio && !claimed.value) return row;
        const std::optional<Estimate>& judged = claimed.ratio ? row.ratio : row.value;
        if (isTime(claimed.metric) && run_.device.isSoftware()) row.reason = "software timings decide nothing";
        if (judged && !judged->interval && isTime(claimed.metric) && row.reason.empty())
            row.reason = "too few launches finished";
        if (!judged || !row.reason.empty()) {
            row.verdict = ClaimVerdict::Inconclusive;
        } else {
            row.verdict = claimed.ratio ? judgeRatio(spanOf(*judged), claimed.ratio, experiment_.margin)
                                        : judgeValue(spanOf(*judged), claimed.value);
        }
        return row;
    }

private:
    std::optional<Estimate> valueOf(const std::string& variant, const std::string& name, std::string& reason) const {
        const auto index = experiment_.indexOf(variant);
        const Metric* metric = index ? run_.variants[*index].metrics.find(name) : nullptr;
        if (metric != nullptr && metric->value) {
            Estimate estimate{*metric->value, metric->interval};
            // A counter is read once, and is no better than this.
            constexpr double kCounterError = 1.05;
            if (name.starts_with("bandwidth"))
                estimate.interval = {spanOf(estimate).low / kCounterError, spanOf(estimate).high * kCounterError};
            return estimate;
        }
        reason = metric != nullptr ? metric->reason : variant + " did not run";
        return std::nullopt;
    }

    Estimate ratioOf(const ClaimRow& row, const Estimate& over, const Estimate& under, std::string& reason) const {
        const auto samplesOf = [&](const std::string& variant) {
            return &subjects_[findVariant(experiment_, variant)].samples;
        };
        const bool inverse = row.metric == "fps";
        for (const Timing timing : kTimings) {
            if ((inverse ? "frame_ms" : row.metric) != nameOf(timing)) continue;
            const auto ratio = compareTimes(*samplesOf(inverse ? row.baseline : row.variant),
                                            *samplesOf(inverse ? row.variant : row.baseline), timing, 0);
            if (!ratio) break;
            reason = ratio->reason;
            return ratio->estimate;
        }
        if (!over.interval || !under.interval) return {over.value / under.value};
        return {over.value / under.value,
                Interval{over.interval->low / under.interval->high, over.interval->high / under.interval->low}};
    }

    const Experiment& experiment_;
    const Run& run_;
    std::span<const Subject> subjects_;
};

}  // namespace

ClaimVerdict judgeRatio(const Interval& measured, const Bounds& bounds, double margin) {
    const ClaimVerdict verdict = judgeValue(measured, bounds);
    const bool rises = bounds.least.value_or(0) > 1;
    if (verdict != ClaimVerdict::DoesNotHold || !(rises || bounds.most.value_or(1) < 1)) return verdict;
    const Verdict direction = judge({1, measured}, margin);
    if (direction == (rises ? Verdict::Slower : Verdict::Faster)) return ClaimVerdict::DirectionOnly;
    const bool mayGoThatWay = rises ? measured.high > 1 + margin : measured.low < 1 / (1 + margin);
    return mayGoThatWay ? ClaimVerdict::Inconclusive : ClaimVerdict::DoesNotHold;
}

ClaimResult judgeClaim(const Claim& claim, const Experiment& experiment, const Run& run,
                       std::span<const Subject> subjects) {
    ClaimResult result{claim.text};
    std::optional<ClaimVerdict> worst;
    for (const ClaimRow& row : claim.rows)
        worst = std::max(worst, result.rows.emplace_back(Judge(experiment, run, subjects).judge(row)).verdict);
    result.verdict = worst.value_or(ClaimVerdict::Inconclusive);
    return result;
}

}  // namespace drawbench
