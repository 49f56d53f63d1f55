#include "judge/claims.h"

#include <fmt/core.h>

#include "base/text.h"
#include "judge/claim_verdict.h"

namespace drawbench {
namespace {

// A counter is read only once, so its interval is this factor either way.
constexpr double kCounterError = 1.05;

bool isFromCounter(MetricId metric) {
    return infoOf(metric).kind == MetricKind::Counter;
}

VerdictRange untestable(std::string why) {
    return {ClaimVerdict::Untestable, ClaimVerdict::Untestable, std::move(why)};
}

// The timing whose paired ratio is this metric's ratio, or for a frame rate its inverse.
std::optional<Timing> timingOf(MetricId metric) {
    const auto timing = infoOf(metric == MetricId::Fps ? MetricId::FrameMs : metric).timing;
    return timing && std::ranges::count(kTimings, *timing) > 0 ? timing : std::nullopt;
}

// Vulkan does not tell a cache's size. A scene is taken to fit if a cache could be that large, and its frame moves
// clearly less than it asks for, and no more than reading and writing its memory once would.
std::optional<std::string> fitsInCache(const VariantResult& variant, DeviceType device) {
    constexpr double kClearlyLess = 0.75;
    constexpr double kLargestDiscreteCacheMb = 128;
    constexpr double kLargestOtherCacheMb = 20;
    const double largestCacheMb = device == DeviceType::Discrete ? kLargestDiscreteCacheMb : kLargestOtherCacheMb;
    const auto counted = valueOf(variant.metrics, MetricId::BandwidthMb);
    const double asked = valueOf(variant.metrics, MetricId::TrafficMb).value_or(0);
    const double memory = valueOf(variant.metrics, MetricId::GpuMemoryMb).value_or(0);
    if (!counted || memory > largestCacheMb || *counted >= std::min(asked * kClearlyLess, 2 * memory))
        return std::nullopt;
    return fmt::format("the scene fits in this GPU's cache, as {} asks for {} MB a frame and only {} MB reach memory",
                       variant.name, threeDigits(asked), threeDigits(*counted));
}

class ClaimJudge {
public:
    ClaimJudge(const Claim& claim, const Experiment& experiment, const Run& run, std::span<const Subject> subjects)
        : claim_(claim), experiment_(experiment), run_(run), subjects_(subjects) {}

    ClaimResult::Row measure(const ClaimRow& claimed) const {
        ClaimResult::Row row{claimed, estimateOf(claimed.variant, claimed.metric)};
        const auto under = estimateOf(claimed.baseline, claimed.metric);
        if (row.value && under && under->value > 0 && claimed.variant != claimed.baseline)
            row.ratio = ratioOf(claimed, *row.value, *under);
        return row;
    }

    // The row must have bounds.
    VerdictRange judge(const ClaimResult::Row& row) const {
        const ClaimRow& claimed = row.claimed;
        const bool timed = infoOf(claimed.metric).isTime();
        if (timed && run_.device.isSoftware()) return untestable("a software renderer's times say nothing about a GPU");
        for (const std::string& name : {claimed.variant, claimed.ratio ? claimed.baseline : claimed.variant}) {
            if (const auto why = obstacleTo(name, claimed.metric)) return untestable(*why);
        }
        const std::optional<Estimate>& judged = claimed.ratio ? row.ratio : row.value;
        if (!judged) return untestable(fmt::format("{} gives nothing to divide by", claimed.baseline));
        if (timed && !judged->interval)
            return {ClaimVerdict::Holds, ClaimVerdict::DoesNotHold, "too few launches finished"};

        const auto check = [&](const Estimate& estimate) {
            return judgeCheck(claimed, estimate, claim_.directionShare, experiment_.margin);
        };
        VerdictRange range = check(*judged);
        if (range.verdict() != ClaimVerdict::Inconclusive) return range;
        if (!timed) return untestable(range.reason + ", which the counter is too coarse to settle");
        const ClockGap gap(timingOf(claimed.metric).value_or(Timing::Cpu), samplesOf(claimed.variant),
                           samplesOf(claimed.baseline));
        if (claimed.ratio && !gap.text.empty() &&
            check(gap.around(judged->value)).verdict() == ClaimVerdict::Inconclusive)
            return untestable(gap.text);
        range.reason += "; raise --time";
        return range;
    }

private:
    const VariantResult* resultOf(const std::string& variant) const {
        const auto index = experiment_.indexOf(variant);
        return index ? &run_.variants[*index] : nullptr;
    }

    const Samples& samplesOf(const std::string& variant) const {
        return subjects_[findVariant(experiment_, variant)].samples;
    }

    std::optional<std::string> obstacleTo(const std::string& variant, MetricId id) const {
        const VariantResult* result = resultOf(variant);
        if (result == nullptr || result->metrics.empty())
            return variant + " did not run" + (result != nullptr ? ": " + result->reason : "");
        if (const Metric& metric = metricIn(result->metrics, id); !metric.value) return metric.reason;
        return isFromCounter(id) ? fitsInCache(*result, run_.device.type) : std::nullopt;
    }

    std::optional<Estimate> estimateOf(const std::string& variant, MetricId id) const {
        const VariantResult* result = resultOf(variant);
        const auto estimate = result != nullptr ? metricIn(result->metrics, id).estimate() : std::nullopt;
        if (!estimate || !isFromCounter(id)) return estimate;
        const double value = estimate->value;
        return widened({value, estimate->interval.value_or(Interval{value, value})}, kCounterError);
    }

    Estimate ratioOf(const ClaimRow& row, const Estimate& over, const Estimate& under) const {
        const bool inverse = row.metric == MetricId::Fps;
        if (const auto timing = timingOf(row.metric)) {
            const auto ratio = compareTimes(samplesOf(inverse ? row.baseline : row.variant),
                                            samplesOf(inverse ? row.variant : row.baseline), *timing, 0);
            if (ratio) return ratio->estimate;
        }
        if (!over.interval || !under.interval) return {over.value / under.value};
        return {over.value / under.value,
                Interval{over.interval->low / under.interval->high, over.interval->high / under.interval->low}};
    }

    const Claim& claim_;
    const Experiment& experiment_;
    const Run& run_;
    std::span<const Subject> subjects_;
};

}  // namespace

ClaimResult judgeClaim(const Claim& claim, const Experiment& experiment, const Run& run,
                       std::span<const Subject> subjects) {
    const ClaimJudge judge(claim, experiment, run, subjects);
    ClaimResult result{claim.text};
    std::map<MetricId, std::vector<VerdictRange>> checks;
    for (const ClaimRow& claimed : claim.rows) {
        ClaimResult::Row& row = result.rows.emplace_back(judge.measure(claimed));
        if (!claimed.ratio && !claimed.value) continue;
        if (!checks.contains(claimed.metric)) result.columns.push_back({claimed.metric});
        const VerdictRange& range = checks[claimed.metric].emplace_back(judge.judge(row));
        row.verdict = range.verdict();
        row.reason = range.reason;
    }
    std::vector<VerdictRange> columns;
    for (ClaimResult::Column& column : result.columns) {
        VerdictRange& range = columns.emplace_back(worstOf(checks[column.metric]));
        column.verdict = range.verdict();
        column.reason = range.reason;
        range.reason = fmt::format("in {}, {}", nameOf(column.metric), column.reason);
    }
    const VerdictRange whole = worstOf(columns);
    result.verdict = whole.verdict();
    result.reason = whole.reason;
    return result;
}

}  // namespace drawbench
