#include "workflows/run/collect_metrics.h"

#include <fmt/core.h>

#include "base/text.h"
#include "results/frame_rate.h"
#include "workflows/run/frame_counts.h"

namespace drawbench {
namespace {

// These two keep a report small.
constexpr std::size_t kMostStoredFrames = 500;
constexpr int kDigitsOfStoredFrames = 4;

Metric timeMetric(const Evidence& evidence, Timing timing) {
    const auto fault = timingFault(evidence.samples, timing, evidence.device);
    const auto estimate = estimateTime(evidence.samples, timing);
    if (fault || !estimate) return Metric::missing(fault.value_or(""));
    const char* hostClock =
        (timing == Timing::Cpu || timing == Timing::CpuYardstick) && evidence.device.capabilities.threadClock
            ? "thread clock"
            : "wall clock";
    const std::vector<double> frames = frameValues(evidence.samples, timing);
    return {.value = estimate->value,
            .source = isFromTimestamps(timing) ? "timestamps" : hostClock,
            .sampled = true,
            .interval = estimate->interval,
            .p95 = percentile(frames, 0.95),
            .p99 = percentile(frames, 0.99)};
}

Metric projectedCpu(const Evidence& evidence) {
    const double costUs = evidence.scenario.engineCostUs;
    if (costUs == 0) return Metric::missing("per_draw.engine_cost_us is not set");
    Metric metric = converted(timeMetric(evidence, Timing::Cpu),
                              [&](double ms) { return ms + evidence.inspection.drawCalls.mean() * costUs / 1000; });
    metric.source = fmt::format("projection: cpu_ms plus {} us for each draw call", costUs);
    return metric;
}

// The rate that a display would show, which is no more than its own, nor more than the compositor leaves room for.
Metric displayRate(const Evidence& evidence) {
    const Target& target = evidence.scenario.target;
    Metric metric = rateBesideCompositor(timeMetric(evidence, Timing::Frame), timeMetric(evidence, Timing::Gpu),
                                         target.compositorShare);
    metric.source = fmt::format("projection: capped at {} Hz, with {:.0f}% of the GPU reserved", target.refreshHz,
                                target.compositorShare * 100);
    return converted(metric, [&](double fps) { return std::min<double>(target.refreshHz, fps); });
}

Metric cpuYardsticks(const Evidence& evidence) {
    const auto estimate = estimateCpuYardsticks(evidence.samples);
    if (!estimate) return Metric::missing("the yardstick was not timed");
    return {.value = estimate->value, .source = "cpu_ms over yardstick_cpu_ms", .interval = estimate->interval};
}

Metric bandwidth(const Evidence& evidence) {
    if (!evidence.traffic) return Metric::missing(evidence.counter.obstacle);
    Metric metric{evidence.traffic->bytes / kBytesPerMb, evidence.counter.name};
    if (const auto written = evidence.traffic->writtenBytes)
        metric.parts = {{TrafficPart::Read, (evidence.traffic->bytes - *written) / kBytesPerMb},
                        {TrafficPart::Written, *written / kBytesPerMb}};
    return metric;
}

Metric bandwidthShare(const Evidence& evidence) {
    const double peak = evidence.counter.peakBytesPerSecond;
    if (!evidence.traffic) return Metric::missing(evidence.counter.obstacle);
    if (peak == 0) return Metric::missing("the peak is not known; set measure.peak_gb_per_s");
    const Metric time = timeMetric(evidence, Timing::Frame);
    return converted({.value = time.value,
                      .source = fmt::format("{}, of a peak of {:.4g} GB/s", evidence.counter.name, peak / 1e9),
                      .interval = time.interval},
                     [bytes = evidence.traffic->bytes, peak](double ms) { return bytes / (ms / 1000) / peak * 100; });
}

Metric setupTime(const Evidence& evidence) {
    std::vector<double> launches;
    for (const auto& [launch, samples] : evidence.samples) launches.push_back(samples.setupMs);
    const Estimate estimate = estimateFromLaunches(launches);
    return {.value = estimate.value, .source = "wall clock", .interval = estimate.interval};
}

Metric shaderTotal(const Evidence& evidence, StaticCounts ShaderCost::* stage, uint StaticCounts::* member) {
    double total = 0;
    for (const auto& [name, cost] : evidence.planned.shaders) total += (cost.*stage).*member;
    return {total, "SPIR-V"};
}

Metric valueOr(std::optional<double> value, const char* source, const char* reason) {
    return value ? Metric{value, source} : Metric::missing(reason);
}

Metric collect(MetricId metric, const Evidence& evidence) {
    const Inspection& counts = evidence.inspection;
    switch (metric) {
        case MetricId::CpuMs:
            return timeMetric(evidence, Timing::Cpu);
        case MetricId::GpuMs:
            return timeMetric(evidence, Timing::Gpu);
        case MetricId::CullMs:
            return timeMetric(evidence, Timing::Cull);
        case MetricId::FrameMs:
            return timeMetric(evidence, Timing::Frame);
        case MetricId::Fps:
            return converted(timeMetric(evidence, Timing::Frame), [](double ms) { return 1000 / ms; });
        case MetricId::DisplayFps:
            return displayRate(evidence);
        case MetricId::ProjectedCpuMs:
            return projectedCpu(evidence);
        case MetricId::CpuYardsticks:
            return cpuYardsticks(evidence);
        case MetricId::YardstickCpuMs:
            return timeMetric(evidence, Timing::CpuYardstick);
        case MetricId::YardstickGpuMs:
            return timeMetric(evidence, Timing::GpuYardstick);
        case MetricId::BandwidthMb:
            return bandwidth(evidence);
        case MetricId::BandwidthPercent:
            return bandwidthShare(evidence);
        case MetricId::GpuClockMhz:
            return valueOr(gpuClockMhz(evidence.samples), "driver", "this device does not tell its GPU clock");
        case MetricId::Instances:
            return {static_cast<double>(evidence.planned.instances), "count"};
        case MetricId::GpuMemoryMb:
            return {static_cast<double>(counts.loaded.gpuMemoryBytes) / kBytesPerMb, "allocations"};
        case MetricId::SetupMs:
            return setupTime(evidence);
        case MetricId::FlipReference:
            return evidence.flipToReference;
        case MetricId::Flicker:
            return valueOr(counts.flicker, "pictures", "not scored; set measure.quality to true");
        case MetricId::ShaderInstructions:
            return shaderTotal(evidence, &ShaderCost::fragment, &StaticCounts::instructions);
        case MetricId::TextureSamples:
            return shaderTotal(evidence, &ShaderCost::fragment, &StaticCounts::textureSamples);
        case MetricId::VertexInstructions:
            return shaderTotal(evidence, &ShaderCost::vertex, &StaticCounts::instructions);
        case MetricId::TrafficMb:
        case MetricId::DrawCalls:
        case MetricId::InstancesVisible:
        case MetricId::Triangles:
        case MetricId::UploadMb:
        case MetricId::Overdraw:
        case MetricId::Fragments:
        case MetricId::FragmentsPassed:
        case MetricId::FragmentsDiscarded:
        case MetricId::Discarded:
        case MetricId::LeafCoverage:
        case MetricId::ExecutedOps:
        case MetricId::VertexOps:
        case MetricId::FragmentOps:
        case MetricId::CullOps:
        case MetricId::ExecutedSamples:
            return collectFrameCount(metric, evidence);
        case MetricId::PixelsDiffering:
        case MetricId::Flip:
            break;
    }
    throw std::logic_error("this metric belongs to a comparison, and not to a variant");
}

}  // namespace

Evidence::Evidence(const PreparedScenario& prepared, const Inspections& inspections, std::size_t variant,
                   const Subject& subject, CounterInfo foundCounter)
    : scenario(prepared.experiment().variants[variant].scenario),
      planned(*prepared.planned(variant)),
      device(prepared.device()),
      inspection(*inspections.of(variant)),
      samples(subject.samples),
      traffic(subject.traffic),
      counter(std::move(foundCounter)) {
    const Experiment& experiment = prepared.experiment();
    if (experiment.peakBytesPerSecond > 0) counter.peakBytesPerSecond = experiment.peakBytesPerSecond;
    if (counter.obstacle.empty()) counter.obstacle = "this device has no memory counter";
    if (!experiment.readsCounter) counter.obstacle = "not read; set measure.bandwidth to true";
}

Metrics collectMetrics(const Evidence& evidence) {
    Metrics metrics;
    for (const MetricInfo& metric : metricTable()) {
        if (metric.belongsToVariant()) metrics[metric.id] = collect(metric.id, evidence);
    }
    return metrics;
}

std::map<Timing, SampleList> collectSamples(const Evidence& evidence) {
    std::map<Timing, SampleList> lists;
    for (const Timing timing : kTimings) {
        if (timingFault(evidence.samples, timing, evidence.device)) continue;
        const std::vector<double> frames = frameValues(evidence.samples, timing);
        std::vector<double> kept(std::min(frames.size(), kMostStoredFrames));
        for (std::size_t index = 0; index < kept.size(); ++index)
            kept[index] = roundedTo(frames[index * frames.size() / kept.size()], kDigitsOfStoredFrames);
        lists[timing] = {launchValues(evidence.samples, timing), kept};
    }
    for (const Timing timing : kYardsticks) {
        if (!timingFault(evidence.samples, timing, evidence.device))
            lists[timing] = {launchValues(evidence.samples, timing)};
    }
    return lists;
}

std::optional<std::string> timingFault(const Samples& samples, Timing timing, const DeviceInfo& device) {
    if (!isFromTimestamps(timing)) return std::nullopt;
    if (device.capabilities.timestampBits == 0) return "this device has no timestamps";
    if (launchValues(samples, timing).empty()) return "this variant does no culling on the GPU";
    return timestampFault(samples);
}

}  // namespace drawbench
