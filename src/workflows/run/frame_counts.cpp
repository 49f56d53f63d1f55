#include "workflows/run/frame_counts.h"

namespace drawbench {
namespace {

constexpr const char* kNoAtomics = "this device has no atomics in fragment shaders";

Metric counted(const PathCount& count, const Evidence& evidence) {
    if (count.frames.size() == 1) return {count[0], "count"};
    OverPath path{count.worst().value, count.worst().number, count.frames.size()};
    if (count.numbers() == evidence.inspection.frames) {
        for (const PathCount::Frame& frame : count.frames) path.checked.push_back(frame.value);
    }
    return {.value = count.mean(), .source = "count", .overPath = std::move(path)};
}

// The count that valueAt(index) gives for each checked frame.
template <class ValueAt>
PathCount overCheckedFrames(const Evidence& evidence, const ValueAt& valueAt) {
    return evidence.inspection.fragments.with(valueAt);
}

Metric modelledTraffic(const Evidence& evidence) {
    if (!evidence.inspection.work) return Metric::missing(kNoAtomics);
    const auto megabytesOf = [&](auto member) {
        return overCheckedFrames(evidence, [&](std::size_t frame) {
            return std::invoke(member, evidence.inspection.traffic[frame]) / kBytesPerMb;
        });
    };
    Metric metric = counted(megabytesOf(&ModelledTraffic::total), evidence);
    metric.source = "model";
    metric.parts = {{TrafficPart::Vertices, megabytesOf(&ModelledTraffic::vertices).mean()},
                    {TrafficPart::Instances, megabytesOf(&ModelledTraffic::instances).mean()},
                    {TrafficPart::Texels, megabytesOf(&ModelledTraffic::texels).mean()},
                    {TrafficPart::Attachments, megabytesOf(&ModelledTraffic::attachments).mean()},
                    {TrafficPart::Blending, megabytesOf(&ModelledTraffic::blending).mean()},
                    {TrafficPart::Uploads, megabytesOf(&ModelledTraffic::uploads).mean()}};
    return metric;
}

// With `recull`, a frame whose culling frustum is that of the one before does no culling.
double shareOfFramesThatCull(const Plan& plan) {
    if (!plan.options.keepsLists) return 1;
    double culling = 0;
    for (std::size_t frame = 1; frame < plan.frames.size(); ++frame)
        culling += std::ranges::equal(plan.frames[frame].cull.planes, plan.frames[frame - 1].cull.planes) ? 0 : 1;
    return culling / static_cast<double>(plan.frames.size());
}

Metric executed(const Evidence& evidence, std::uint64_t Tally::* member, std::initializer_list<WorkStage> stages) {
    const std::optional<ExecutedWork>& work = evidence.inspection.work;
    if (!work) return Metric::missing(kNoAtomics);
    const auto sum = [&](double shareOfCulling) {
        return overCheckedFrames(evidence, [&](std::size_t frame) {
            double total = 0;
            for (const WorkStage stage : stages)
                total += static_cast<double>(totalOf(*work, stage, frame).*member) *
                         (stage == WorkStage::Compute ? shareOfCulling : 1);
            return total;
        });
    };
    Metric metric = counted(sum(1), evidence);
    // Each checked frame is counted as one that culls, and the mean allows for those that do not.
    metric.value = sum(shareOfFramesThatCull(evidence.planned.plan)).mean();
    metric.source = "instrumented shaders";
    return metric;
}

Metric share(const PathCount& part, const PathCount& whole, const Evidence& evidence) {
    if (whole.worst().value == 0) return Metric::missing("nothing was rasterised");
    Metric metric = counted(
        part.with([&](std::size_t frame) { return whole[frame] > 0 ? part[frame] / whole[frame] : 0; }), evidence);
    // The ratio of the means, so that a frame with little in it has little say.
    metric.value = whole.mean() > 0 ? part.mean() / whole.mean() : 0;
    return metric;
}

// A metric that rests on fragment counts has no value if those overflowed.
Metric fromFragments(const Evidence& evidence, Metric metric) {
    if (!evidence.inspection.countsSaturated) return metric;
    return Metric::missing("some pixel has more layers than this device can count");
}

PathCount discardedOf(const Inspection& counts) {
    return counts.fragments.with(
        [&](std::size_t frame) { return counts.fragments[frame] - counts.fragmentsUndiscarded[frame]; });
}

}  // namespace

Metric collectFrameCount(MetricId metric, const Evidence& evidence) {
    const Inspection& counts = evidence.inspection;
    switch (metric) {
        case MetricId::TrafficMb:
            return modelledTraffic(evidence);
        case MetricId::DrawCalls:
            return counted(counts.drawCalls, evidence);
        case MetricId::InstancesVisible:
            return counted(counts.visibleInstances, evidence);
        case MetricId::Triangles:
            return counted(counts.triangles, evidence);
        case MetricId::UploadMb:
            return counted(
                counts.uploadBytes.with([&](std::size_t frame) { return counts.uploadBytes[frame] / kBytesPerMb; }),
                evidence);
        case MetricId::Overdraw:
            return fromFragments(evidence, share(counts.fragments, counts.coveredPixels, evidence));
        case MetricId::Fragments:
            return fromFragments(evidence, counted(counts.fragments, evidence));
        case MetricId::FragmentsPassed:
            return fromFragments(evidence, counted(counts.fragmentsPassed, evidence));
        case MetricId::FragmentsDiscarded:
            return fromFragments(evidence, counted(discardedOf(counts), evidence));
        case MetricId::Discarded:
            return fromFragments(evidence, share(discardedOf(counts), counts.fragments, evidence));
        case MetricId::LeafCoverage:
            return counts.leafCoverage ? counted(*counts.leafCoverage, evidence)
                                       : Metric::missing("every material is opaque");
        case MetricId::ExecutedOps:
            return executed(evidence, &Tally::operations, {WorkStage::Vertex, WorkStage::Fragment, WorkStage::Compute});
        case MetricId::VertexOps:
            return executed(evidence, &Tally::operations, {WorkStage::Vertex});
        case MetricId::FragmentOps:
            return executed(evidence, &Tally::operations, {WorkStage::Fragment});
        case MetricId::CullOps:
            return executed(evidence, &Tally::operations, {WorkStage::Compute});
        case MetricId::ExecutedSamples:
            return executed(evidence, &Tally::samples, {WorkStage::Vertex, WorkStage::Fragment, WorkStage::Compute});
        default:
            throw std::logic_error("this metric is no count of a frame");
    }
}

}  // namespace drawbench
