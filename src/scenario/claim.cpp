#include "scenario/claim.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/field.h"
#include "base/text.h"

namespace drawbench {
namespace {

// The ratios whose change is within a factor of `tolerance` of the published change. Halving and doubling count as
// changes of equal size.
Bounds boundsAround(double ratio, double tolerance) {
    // A published ratio this close to 1 claims that nothing changes.
    constexpr double kLevel = 0.02;
    if (std::abs(ratio - 1) < kLevel) return {ratio - kLevel, ratio + kLevel};
    const double change = std::max(ratio, 1 / ratio) - 1;
    const double nearest = 1 + change / tolerance;
    const double farthest = 1 + change * tolerance;
    return ratio > 1 ? Bounds{nearest, farthest} : Bounds{1 / farthest, 1 / nearest};
}

class ClaimReader {
public:
    ClaimReader(Field keys, const std::vector<std::string>& variants, const std::string& baseline)
        : claim{keys["text"].text(), keys["direction_share"].number().value_or(0)},
          keys_(keys),
          variants_(variants),
          baseline_(baseline) {
        for (const auto& [variant, figures] : keys["figures"].members()) {
            requireVariant(variant);
            for (const auto& [metric, figure] : figures.members()) addRows(metricNamed(metric));
        }
        for (const Field check : keys["checks"].items()) addCheck(check);
    }

    Claim claim;

private:
    const std::string& requireVariant(const std::string& name) const {
        const auto found = std::ranges::find(variants_, name);
        if (found == variants_.end()) throw InputError("claim: no variant \"{}\"; {}", name, suggest(name, variants_));
        return *found;
    }

    static MetricId metricNamed(const std::string& name) {
        return at("claim: " + name, [&] { return variantMetricNamed(name); });
    }

    ClaimRow& rowOf(MetricId metric, const std::string& variant, const std::string& baseline) {
        for (ClaimRow& row : claim.rows) {
            if (row.metric == metric && row.variant == variant && row.baseline == baseline) return row;
        }
        const auto over = keys_["figures"][variant][nameOf(metric)].number();
        const auto under = keys_["figures"][baseline][nameOf(metric)].number();
        return claim.rows.emplace_back(
            ClaimRow{metric, variant, baseline, over, over && under ? std::optional(*over / *under) : std::nullopt});
    }

    void addRows(MetricId metric) {
        for (const std::string& variant : variants_) rowOf(metric, variant, baseline_);
        // Published rates stop at the display's, so ours are also shown with that cap.
        if (metric == MetricId::Fps) addRows(MetricId::DisplayFps);
    }

    void addCheck(Field check) {
        const std::string metric = check["metric"].text();
        const std::string baseline = check["baseline"] ? requireVariant(check["baseline"].text()) : baseline_;
        addRows(metricNamed(metric));
        bool applies = false;
        for (const std::string& variant : variants_) {
            if (check["variant"] ? variant != requireVariant(check["variant"].text())
                                 : variant == baseline || !keys_["figures"][variant][metric])
                continue;
            ClaimRow& row = rowOf(metricNamed(metric), variant, baseline);
            if (row.ratio || row.value)
                throw InputError("claim.checks: {} of {} is checked twice; put both bounds in one check", metric,
                                 variant);
            applies = true;
            row.ratio = {check["min_ratio"].number(), check["max_ratio"].number()};
            row.value = {check["min"].number(), check["max"].number()};
            if (row.ratio && row.value)
                throw InputError("claim.checks: bound the ratio or the value of {}, and not both", metric);
            if (!row.ratio && !row.value && row.publishedRatio)
                row.ratio = boundsAround(*row.publishedRatio, keys_["tolerance"].number().value_or(1));
        }
        if (!applies && (check["min"] || check["max"] || check["min_ratio"] || check["max_ratio"]))
            throw InputError("claim.checks: the check on {} needs a `variant`", metric);
    }

    Field keys_;
    const std::vector<std::string>& variants_;
    const std::string& baseline_;
};

}  // namespace

Claim readClaim(const Json& keys, const std::vector<std::string>& variants, const std::string& baseline) {
    return ClaimReader(keys, variants, baseline).claim;
}

}  // namespace drawbench
