#include "judge/gate_counts.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text.h"

namespace drawbench {
namespace {

// Another driver rounds edges and filtered alpha in its own way, and pads and compiles in its own way too. These shares
// are added to the tolerance.
constexpr double kRoomForRounding = 0.02;
constexpr double kRoomForDriver = 0.1;
// A frame with less than this share of the worst frame's count may grow as much as if it had that share.
constexpr double kLeastShareOfWorst = 0.1;

// One figure in the two runs.
struct Growth {
    double before = 0;
    double after = 0;
    // Such as "at frame 12". It is empty for a metric's own value.
    std::string where;
    // What the growth is a share of, if that is more than `before`.
    double leastBase = 0;

    double share() const { return after == before ? 0 : (after - before) / std::max(before, leastBase); }
    GateFigures figures() const {
        return {.before = before, .after = after, .ratio = Estimate{after / before}, .exact = true};
    }
};

double toleranceFor(Gating gating, const VariantPair& pair, const GateOptions& options) {
    if (pair.deviceChange == DeviceChange::None) return options.tolerance;
    return options.tolerance + (gating == Gating::ExactOnOneDevice ? kRoomForDriver : kRoomForRounding);
}

void failFor(const char* metric, const Growth& growth, double tolerance, const std::string& part,
             GateFindings& findings) {
    findings.fail(
        metric,
        fmt::format("{}{} grew from {} to {}{}, and {:g}% is allowed; if that is intended, add --accept {}", metric,
                    part.empty() ? "" : " " + part, threeDigits(growth.before), threeDigits(growth.after),
                    growth.where.empty() ? "" : " " + growth.where, tolerance * 100, metric),
        ExitCode::CheckFailed, growth.figures(), part);
}

// The ways in which a metric with a value in both runs can have grown.
std::vector<Growth> growthsOf(const Metric& before, const Metric& after, const VariantPair& pair) {
    const Growth ofValue{before.value.value_or(0), after.value.value_or(0)};
    if (!before.overPath && !after.overPath) return {ofValue};
    // An older report's mean is of other frames, and it has no worst.
    const auto isOlder = [](const VariantResult& variant) {
        return variant.picture.checked.empty() && variant.picture.checkedFrames.size() > 1;
    };
    if (isOlder(pair.before) || isOlder(pair.after)) return {};
    // A still scene has only frame 0.
    const OverPath earlier = before.overPath.value_or(OverPath{.worst = ofValue.before, .checked = {ofValue.before}});
    const OverPath later = after.overPath.value_or(OverPath{.worst = ofValue.after, .checked = {ofValue.after}});
    std::vector growths{Growth{earlier.worst, later.worst, fmt::format("in its worst frame, {}", later.worstFrame)}};
    if (earlier.checked.empty() || later.checked.empty()) {
        growths.push_back(ofValue);
        return growths;
    }
    // A mean that is estimated from the checked frames moves with the choice of them, so the frames are compared.
    for (const auto& [number, old, now] : pair.sharedFrames()) {
        if (old >= earlier.checked.size() || now >= later.checked.size()) continue;
        growths.push_back({earlier.checked[old], later.checked[now], fmt::format("at frame {}", number),
                           earlier.worst * kLeastShareOfWorst});
    }
    return growths;
}

// The indirect path splits a layer into as many draws as the device's limit on a buffer's size demands.
bool dependsOnDevice(const MetricInfo& metric, const VariantResult& variant) {
    const bool cullsOnGpu = metricIn(variant.metrics, MetricId::CullOps).value > 0;
    return metric.gating == Gating::ExactOnOneDevice || (metric.id == MetricId::DrawCalls && cullsOnGpu);
}

void judgeMetric(const MetricInfo& metric, const VariantPair& pair, GateFindings& findings) {
    const Metric& before = metricIn(pair.before.metrics, metric.id);
    const Metric& after = metricIn(pair.after.metrics, metric.id);
    if (before.value && !after.value)
        findings.fail(metric.name, fmt::format("{} was counted before, and now cannot be", metric.name),
                      ExitCode::Undecided);
    if (!before.value || !after.value) return;
    const Growth ofValue{*before.value, *after.value};
    const std::vector<Growth> growths = growthsOf(before, after, pair);
    const double tolerance = toleranceFor(metric.gating, pair, findings.options());
    if (growths.empty() || (pair.deviceChange == DeviceChange::Device && dependsOnDevice(metric, pair.after))) {
        if (std::abs(ofValue.share()) > tolerance)
            findings.addRow(metric.name, GateVerdict::NotJudged, ofValue.figures());
        return;
    }
    const Growth& most = *std::ranges::max_element(growths, {}, &Growth::share);
    if (most.share() > tolerance) {
        failFor(metric.name, most, tolerance, "", findings);
    } else if (ofValue.share() < -tolerance) {
        findings.addRow(metric.name, GateVerdict::Better, ofValue.figures());
    }
}

// A layer or a material can be too small a part of the frame to show in the totals. Of those that have grown, this
// names the one that has grown by most.
void failForMost(MetricId metric, const std::map<std::string, Growth>& grown, double tolerance,
                 GateFindings& findings) {
    const auto most =
        std::ranges::max_element(grown, {}, [](const auto& entry) { return entry.second.after - entry.second.before; });
    if (most != grown.end()) failFor(nameOf(metric), most->second, tolerance, "of " + most->first, findings);
}

// Pairs what the two runs hold by name. Whatever only one run has may have been renamed, so all that makes one more
// pair.
template <class Value>
std::map<std::string, std::pair<Value, Value>> pairedByName(const std::map<std::string, Value>& before,
                                                            const std::map<std::string, Value>& after) {
    std::map<std::string, std::pair<Value, Value>> pairs;
    std::optional<Value> gone;
    for (const auto& [name, value] : before) {
        if (!after.contains(name)) (gone ? *gone : gone.emplace()) += value;
    }
    Value added{};
    std::vector<std::string> newNames;
    for (const auto& [name, value] : after) {
        if (before.contains(name)) {
            pairs[name] = {before.at(name), value};
        } else {
            added += value;
            newNames.push_back(name);
        }
    }
    if (gone && !newNames.empty())
        pairs[newNames[0] + (newNames.size() > 1 ? " and other new names" : "")] = {*gone, added};
    return pairs;
}

std::map<std::string, double> trianglesOf(const VariantResult& variant) {
    std::map<std::string, double> triangles;
    for (const auto& [name, layer] : variant.layers) triangles[name] = layer.triangles;
    return triangles;
}

void judgeLayers(const VariantPair& pair, double tolerance, GateFindings& findings) {
    std::map<std::string, Growth> grown;
    for (const auto& [layer, triangles] : pairedByName(trianglesOf(pair.before), trianglesOf(pair.after))) {
        if (const Growth growth{triangles.first, triangles.second}; growth.share() > tolerance) grown[layer] = growth;
    }
    failForMost(MetricId::Triangles, grown, tolerance, findings);
}

// One stage's share of a metric, from a material and its tally.
using AmountOf = double (*)(const MaterialWork&, const Tally&);

struct StageCost {
    double amount = 0;
    double invocations = 0;

    void operator+=(const StageCost& more) {
        amount += more.amount;
        invocations += more.invocations;
    }
};

// Each material's cost, summed over the frames that both runs checked. `place` says which run the work is of.
std::map<std::string, StageCost> costsOf(const ExecutedWork& work, WorkStage stage, AmountOf amountOf,
                                         const VariantPair& pair, std::size_t VariantPair::SharedFrame::* place) {
    const std::vector<VariantPair::SharedFrame> frames = pair.sharedFrames();
    std::map<std::string, StageCost> costs;
    for (const auto& [name, material] : work) {
        Tally sum;
        for (const VariantPair::SharedFrame& frame : frames) sum += material.at(stage, frame.*place);
        costs[name] = {amountOf(material, sum), static_cast<double>(sum.invocations)};
    }
    return costs;
}

// A material gets more fragments when something in front of it goes, and a far LOD more vertices when it starts nearer.
// So a material fails only if the cost of each has grown too.
void judgeMaterials(MetricId metric, WorkStage stage, AmountOf amountOf, const VariantPair& pair, double tolerance,
                    GateFindings& findings) {
    if (!pair.before.work || !pair.after.work) return;
    const auto frames = static_cast<double>(pair.sharedFrames().size());
    std::map<std::string, Growth> grown;
    for (const auto& [name, costs] :
         pairedByName(costsOf(*pair.before.work, stage, amountOf, pair, &VariantPair::SharedFrame::before),
                      costsOf(*pair.after.work, stage, amountOf, pair, &VariantPair::SharedFrame::after))) {
        const auto& [before, after] = costs;
        if (before.invocations == 0 || after.invocations == 0) continue;
        const Growth ofFrame{before.amount / frames, after.amount / frames};
        const Growth ofEach{before.amount / before.invocations, after.amount / after.invocations};
        // Among few fragments, the handful that another driver rounds differently weigh more.
        const double room = pair.deviceChange == DeviceChange::None ? 0 : 1 / std::sqrt(before.invocations);
        if (std::min(ofFrame.share(), ofEach.share()) > tolerance + room) grown[name] = ofFrame;
    }
    failForMost(metric, grown, tolerance, findings);
}

double operationsOf(const MaterialWork& /*material*/, const Tally& tally) {
    return static_cast<double>(tally.operations);
}

double samplesOf(const MaterialWork& /*material*/, const Tally& tally) {
    return static_cast<double>(tally.samples);
}

double megabytesOf(const MaterialWork& material, const Tally& tally) {
    return material.bytesPerFragment * static_cast<double>(tally.invocations) / 1e6;
}

}  // namespace

void judgeCounts(const VariantPair& pair, GateFindings& findings) {
    for (const MetricInfo& metric : metricTable()) {
        if (metric.gating == Gating::Exact || metric.gating == Gating::ExactOnOneDevice)
            judgeMetric(metric, pair, findings);
    }
    const double tolerance = toleranceFor(Gating::Exact, pair, findings.options());
    judgeLayers(pair, tolerance, findings);
    judgeMaterials(MetricId::VertexOps, WorkStage::Vertex, operationsOf, pair, tolerance, findings);
    judgeMaterials(MetricId::FragmentOps, WorkStage::Fragment, operationsOf, pair, tolerance, findings);
    judgeMaterials(MetricId::ExecutedSamples, WorkStage::Fragment, samplesOf, pair, tolerance, findings);
    // Another device may get another format of texture.
    if (pair.deviceChange != DeviceChange::Device)
        judgeMaterials(MetricId::TrafficMb, WorkStage::Fragment, megabytesOf, pair, tolerance, findings);
}

}  // namespace drawbench
