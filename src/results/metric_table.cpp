#include "results/metric_table.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {
namespace {

constexpr auto kMetrics = std::to_array<MetricInfo>({
    {.id = MetricId::CpuMs,
     .name = "cpu_ms",
     .unit = "ms",
     .kind = MetricKind::FrameTime,
     .better = Better::Lower,
     .meaning = "The CPU's time to cull, sort, upload, record and submit a frame, with no waiting. It is read from the "
                "thread's CPU clock where that is fine enough, so a driver's own threads are not in it.",
     .column = MetricColumn{Section::Times, 20, "CPU ms", CellFormat::Figure},
     .gating = Gating::TimeListed,
     .timing = Timing::Cpu},
    {.id = MetricId::GpuMs,
     .name = "gpu_ms",
     .unit = "ms",
     .kind = MetricKind::FrameTime,
     .better = Better::Lower,
     .meaning = "The GPU's time for a whole frame, from timestamps outside the render passes. Frames do not overlap "
                "while it is taken, so it is a latency, and on a tiler it can be longer than `frame_ms`.",
     .column = MetricColumn{Section::Times, 30, "GPU ms", CellFormat::Figure},
     .gating = Gating::TimeByDefault,
     .timing = Timing::Gpu},
    {.id = MetricId::FrameMs,
     .name = "frame_ms",
     .unit = "ms",
     .kind = MetricKind::FrameTime,
     .better = Better::Lower,
     .meaning = "The interval between frames, with three in flight and no cap on the rate.",
     .column = MetricColumn{Section::Times, 40, "frame ms", CellFormat::Estimate},
     .gating = Gating::TimeByDefault,
     .timing = Timing::Frame},
    {.id = MetricId::CullMs,
     .name = "cull_ms",
     .unit = "ms",
     .kind = MetricKind::FrameTime,
     .better = Better::Lower,
     .meaning = "The part of `gpu_ms` that goes to culling in compute shaders.",
     .column = MetricColumn{Section::Work, 30, "cull ms", CellFormat::Figure},
     .gating = Gating::TimeOnRequest,
     .timing = Timing::Cull},
    {.id = MetricId::Fps,
     .name = "fps",
     .unit = "fps",
     .kind = MetricKind::FrameTime,
     .better = Better::Higher,
     .meaning = "The rate that `frame_ms` gives. Its `p95` is the rate of the 95th-percentile frame.",
     .column = MetricColumn{Section::Times, 50, "fps", CellFormat::Figure}},
    {.id = MetricId::DisplayFps,
     .name = "display_fps",
     .unit = "fps",
     .kind = MetricKind::FrameTime,
     .better = Better::Higher,
     .meaning = "`fps`, capped at `target.refresh_hz` and at what `target.compositor_share` leaves of the GPU."},
    {.id = MetricId::ProjectedCpuMs,
     .name = "projected_cpu_ms",
     .unit = "ms",
     .kind = MetricKind::FrameTime,
     .better = Better::Lower,
     .meaning = "`cpu_ms` plus `per_draw.engine_cost_us` for each draw call. It is a projection and not a measurement.",
     .column = MetricColumn{Section::Projection, 10, "CPU ms with your engine's cost (projected, not measured)",
                            CellFormat::Figure}},
    {.id = MetricId::YardstickCpuMs,
     .name = "yardstick_cpu_ms",
     .unit = "ms",
     .kind = MetricKind::FrameTime,
     .better = Better::Neither,
     .meaning = "The CPU's time for a fixed frame, the yardstick, which shows how fast the machine was during the run.",
     .timing = Timing::CpuYardstick},
    {.id = MetricId::YardstickGpuMs,
     .name = "yardstick_gpu_ms",
     .unit = "ms",
     .kind = MetricKind::FrameTime,
     .better = Better::Neither,
     .meaning = "The GPU's time for its own yardstick.",
     .timing = Timing::GpuYardstick},
    {.id = MetricId::CpuYardsticks,
     .name = "cpu_yardsticks",
     .unit = "ratio",
     .kind = MetricKind::OtherTime,
     .better = Better::Lower,
     .meaning = "`cpu_ms` over `yardstick_cpu_ms`, round by round.",
     .column = MetricColumn{Section::Yardsticks, 10, "CPU time in yardsticks", CellFormat::Estimate}},
    {.id = MetricId::SetupMs,
     .name = "setup_ms",
     .unit = "ms",
     .kind = MetricKind::OtherTime,
     .better = Better::Lower,
     .meaning = "The time to place, merge, allocate and upload, as if the variant ran alone. It leaves out pipeline "
                "compilation, which drivers cache.",
     .column = MetricColumn{Section::Work, 70, "setup ms", CellFormat::Figure}},
    {.id = MetricId::GpuClockMhz,
     .name = "gpu_clock_mhz",
     .unit = "MHz",
     .kind = MetricKind::Sensor,
     .better = Better::Neither,
     .meaning = "The GPU's mean clock over the timed blocks, where the system tells it. A note says when it does not."},
    {.id = MetricId::DrawCalls,
     .name = "draw_calls",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The draw calls of a frame. Two-pass stereo and FXAA add some.",
     .column = MetricColumn{Section::Times, 10, "draws", CellFormat::Count},
     .gating = Gating::Exact},
    {.id = MetricId::Instances,
     .name = "instances",
     .unit = "count",
     .kind = MetricKind::Calculated,
     .better = Better::Neither,
     .meaning = "The instances in the scene, before culling."},
    {.id = MetricId::InstancesVisible,
     .name = "instances_visible",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Neither,
     .meaning = "The instances that are drawn after culling and LODs. A LOD with nothing to draw has none. On the "
                "indirect path they are read back from the GPU.",
     .column = MetricColumn{Section::Work, 10, "instances drawn", CellFormat::OfAllInstances}},
    {.id = MetricId::Triangles,
     .name = "triangles",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The triangles of those instances, counted once for each eye and pass.",
     .column = MetricColumn{Section::Work, 20, "triangles", CellFormat::Count},
     .gating = Gating::Exact},
    {.id = MetricId::Fragments,
     .name = "fragments",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The fragments that are rasterised, before any test.",
     .gating = Gating::Exact},
    {.id = MetricId::FragmentsPassed,
     .name = "fragments_passed",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The fragments that are left after discard, stencil and depth, in the path's own draw order."},
    {.id = MetricId::FragmentsDiscarded,
     .name = "fragments_discarded",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The fragments that the shader would discard if there were no depth test."},
    {.id = MetricId::Discarded,
     .name = "discarded",
     .unit = "share",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "`fragments_discarded` as a share of `fragments`.",
     .column = MetricColumn{Section::Foliage, 20, "discarded", CellFormat::Percent}},
    {.id = MetricId::Overdraw,
     .name = "overdraw",
     .unit = "ratio",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "`fragments` for each pixel that something covers.",
     .column = MetricColumn{Section::Foliage, 10, "overdraw", CellFormat::Figure}},
    {.id = MetricId::LeafCoverage,
     .name = "leaf_coverage",
     .unit = "share",
     .kind = MetricKind::FrameCount,
     .better = Better::Neither,
     .meaning = "The share of the picture that shows clipped or blended materials.",
     .column = MetricColumn{Section::Foliage, 30, "leaf cover", CellFormat::Percent}},
    {.id = MetricId::ShaderInstructions,
     .name = "shader_instructions",
     .unit = "count",
     .kind = MetricKind::Calculated,
     .better = Better::Lower,
     .meaning =
         "The instructions in the optimised SPIR-V of the materials' fragment shaders, summed. A loop counts once.",
     .column = MetricColumn{Section::Foliage, 60, "shader ops", CellFormat::Count},
     .gating = Gating::Exact},
    {.id = MetricId::TextureSamples,
     .name = "texture_samples",
     .unit = "count",
     .kind = MetricKind::Calculated,
     .better = Better::Lower,
     .meaning = "The texture samples among those instructions.",
     .column = MetricColumn{Section::Foliage, 70, "samples", CellFormat::Count},
     .gating = Gating::Exact},
    {.id = MetricId::VertexInstructions,
     .name = "vertex_instructions",
     .unit = "count",
     .kind = MetricKind::Calculated,
     .better = Better::Lower,
     .meaning = "The same as `shader_instructions`, for the vertex shaders with their hooks.",
     .gating = Gating::Exact},
    {.id = MetricId::ExecutedOps,
     .name = "executed_ops",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The arithmetic operations that all shaders execute in a frame, loops and branches included. It is an "
                "exact count, and not a time.",
     .column = MetricColumn{Section::Executed, 10, "operations", CellFormat::Millions}},
    {.id = MetricId::VertexOps,
     .name = "vertex_ops",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The part of `executed_ops` in vertex shaders and their hooks.",
     .column = MetricColumn{Section::Executed, 20, "vertex", CellFormat::Millions},
     .gating = Gating::Exact},
    {.id = MetricId::FragmentOps,
     .name = "fragment_ops",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The part in fragment shaders.",
     .column = MetricColumn{Section::Executed, 30, "fragment", CellFormat::Millions},
     .gating = Gating::Exact},
    {.id = MetricId::CullOps,
     .name = "cull_ops",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The part in the compute shaders that cull and sort.",
     .column = MetricColumn{Section::Executed, 40, "culling", CellFormat::Millions},
     .gating = Gating::ExactOnOneDevice},
    {.id = MetricId::ExecutedSamples,
     .name = "executed_samples",
     .unit = "count",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The texture samples that all shaders execute in a frame.",
     .column = MetricColumn{Section::Executed, 50, "samples", CellFormat::Millions},
     .gating = Gating::Exact},
    {.id = MetricId::UploadMb,
     .name = "upload_mb",
     .unit = "MB",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The constants and matrices that the CPU writes for the GPU in a frame.",
     .column = MetricColumn{Section::Work, 50, "upload MB", CellFormat::Figure},
     .gating = Gating::Exact},
    {.id = MetricId::TrafficMb,
     .name = "traffic_mb",
     .unit = "MB",
     .kind = MetricKind::FrameCount,
     .better = Better::Lower,
     .meaning = "The bytes that a frame asks of memory, by a model that has no caches.",
     .column = MetricColumn{Section::Traffic, 30, "model", CellFormat::Figure},
     .gating = Gating::Exact},
    {.id = MetricId::BandwidthMb,
     .name = "bandwidth_mb",
     .unit = "MB",
     .kind = MetricKind::Counter,
     .better = Better::Lower,
     .meaning = "The bytes that a hardware counter saw pass between the GPU and its memory in a frame.",
     .column = MetricColumn{Section::Traffic, 10, "measured", CellFormat::Figure}},
    {.id = MetricId::BandwidthPercent,
     .name = "bandwidth_percent",
     .unit = "%",
     .kind = MetricKind::Counter,
     .better = Better::Lower,
     .meaning = "`bandwidth_mb` at the measured frame rate, as a part of the memory's peak bandwidth.",
     .column = MetricColumn{Section::Traffic, 20, "% of peak", CellFormat::Figure}},
    {.id = MetricId::GpuMemoryMb,
     .name = "gpu_memory_mb",
     .unit = "MB",
     .kind = MetricKind::Calculated,
     .better = Better::Lower,
     .meaning = "The memory of buffers, textures and targets, as if the variant ran alone. Attachments that stay on a "
                "tiler's chip cost nothing.",
     .column = MetricColumn{Section::Work, 60, "GPU MB", CellFormat::Figure},
     .gating = Gating::ExactOnOneDevice},
    {.id = MetricId::FlipReference,
     .name = "flip_reference",
     .unit = "0 to 1",
     .kind = MetricKind::Calculated,
     .better = Better::Lower,
     .meaning = "The FLIP error against the baseline drawn with 16 samples a pixel and sharper, uncompressed textures.",
     .column = MetricColumn{Section::Foliage, 40, "FLIP to ideal", CellFormat::Score}},
    {.id = MetricId::Flicker,
     .name = "flicker",
     .unit = "0 to 1",
     .kind = MetricKind::Calculated,
     .better = Better::Lower,
     .meaning =
         "How much the brightness still changes when the camera pans by less than a pixel and the pan is undone.",
     .column = MetricColumn{Section::Foliage, 50, "flicker", CellFormat::Score}},
    {.id = MetricId::PixelsDiffering,
     .name = "pixels_differing",
     .unit = "share",
     .kind = MetricKind::OfTwoPictures,
     .better = Better::Lower,
     .meaning = "In a comparison, the share of pixels that differ in the worst frame."},
    {.id = MetricId::Flip,
     .name = "flip",
     .unit = "0 to 1",
     .kind = MetricKind::OfTwoPictures,
     .better = Better::Lower,
     .meaning = "In a comparison, the mean FLIP error between the two variants' pictures."},
});

template <class Key, class Member>
const MetricInfo& rowWhere(Member member, Key key) {
    const auto row = std::ranges::find(kMetrics, key, member);
    if (row == kMetrics.end()) throw std::logic_error("the table of metrics lacks a row");
    return *row;
}

}  // namespace

std::span<const MetricInfo> metricTable() {
    return kMetrics;
}

const MetricInfo& infoOf(MetricId metric) {
    return rowWhere(&MetricInfo::id, metric);
}

MetricId metricOf(Timing timing) {
    return rowWhere(&MetricInfo::timing, std::optional(timing)).id;
}

EnumNames<MetricId> namesOf(MetricId) {
    EnumNames<MetricId> names;
    for (const MetricInfo& metric : kMetrics) names[metric.id] = metric.name;
    return names;
}

EnumNames<Timing> namesOf(Timing) {
    EnumNames<Timing> names;
    for (const MetricInfo& metric : kMetrics) {
        if (metric.timing) names[*metric.timing] = metric.name;
    }
    return names;
}

std::vector<std::string> variantMetricNames() {
    std::vector<std::string> names;
    for (const auto& [metric, name] : namesOf(MetricId{})) {
        if (infoOf(metric).belongsToVariant()) names.emplace_back(name);
    }
    return names;
}

MetricId variantMetricNamed(const std::string& name) {
    const auto metric = enumeratorNamed<MetricId>(name);
    if (metric && infoOf(*metric).belongsToVariant()) return *metric;
    throw InputError("unknown metric; {}", suggest(name, variantMetricNames()));
}

}  // namespace drawbench
