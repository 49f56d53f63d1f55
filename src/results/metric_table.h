// The table of metrics. Reports, budgets, claims, gates and the printed tables all take what they know of a metric
// from its row.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/enum_names.h"

namespace drawbench {

// A report lists a variant's metrics in this order.
enum class MetricId {
    CpuMs,
    GpuMs,
    CullMs,
    FrameMs,
    Fps,
    DisplayFps,
    ProjectedCpuMs,
    CpuYardsticks,
    YardstickCpuMs,
    YardstickGpuMs,
    BandwidthMb,
    BandwidthPercent,
    TrafficMb,
    GpuClockMhz,
    DrawCalls,
    Instances,
    InstancesVisible,
    Triangles,
    UploadMb,
    GpuMemoryMb,
    SetupMs,
    Overdraw,
    Fragments,
    FragmentsPassed,
    FragmentsDiscarded,
    Discarded,
    LeafCoverage,
    FlipReference,
    Flicker,
    ShaderInstructions,
    TextureSamples,
    VertexInstructions,
    ExecutedOps,
    VertexOps,
    FragmentOps,
    CullOps,
    ExecutedSamples,
    PixelsDiffering,
    Flip,
};

// The times that are taken frame by frame. A yardstick is a fixed frame that is timed beside the variants, to show how
// fast the machine is at that moment.
enum class Timing { Cpu, Gpu, Cull, Frame, CpuYardstick, GpuYardstick };
inline constexpr std::array kTimings{Timing::Cpu, Timing::Gpu, Timing::Cull, Timing::Frame};
inline constexpr std::array kYardsticks{Timing::CpuYardstick, Timing::GpuYardstick};

enum class MetricKind {
    // A time or a rate that each frame has, so that it has percentiles too.
    FrameTime,
    // A time that has only one value for each launch.
    OtherTime,
    // It is read from a hardware counter of memory traffic.
    Counter,
    Sensor,
    // Each frame of the camera's path has its own. The value is their mean, and a budget limits the worst.
    FrameCount,
    // It follows from the plan or from untimed frames, and has one value for the whole path.
    Calculated,
    // It belongs to a comparison of two variants, and not to either of them.
    OfTwoPictures,
};

// A budget is a floor where higher is better, and otherwise a ceiling.
enum class Better { Lower, Higher, Neither };

// What `compare` and `run --against` do with the metric.
enum class Gating {
    None,
    // It may not get worse by more than the tolerance.
    Exact,
    // The same, unless the device has changed.
    ExactOnOneDevice,
    // It may not grow by more than the margin.
    TimeByDefault,
    // It is always listed, but judged only if --gate names it.
    TimeListed,
    // It is listed and judged only if --gate names it.
    TimeOnRequest,
};

// The printed tables that have a row for each variant.
enum class Section { Times, Work, Executed, Yardsticks, Foliage, Traffic, Projection };

// As in "2.31", "10,000", "0.01" for 10,000, "12.5%", "0.0123", "2.31 ±1.2%" and "600 of 10,000".
enum class CellFormat { Figure, Count, Millions, Percent, Score, Estimate, OfAllInstances };

struct MetricColumn {
    Section section;
    // A table's columns stand in rising order of this.
    int place;
    const char* title;
    CellFormat format;
};

struct MetricInfo {
    MetricId id;
    // Its name in reports, budgets and claims. Stored reports use it, so it never changes.
    const char* name;
    const char* unit;
    MetricKind kind;
    Better better;
    const char* meaning;
    std::optional<MetricColumn> column;
    Gating gating = Gating::None;
    // The timing whose estimate it is, if any.
    std::optional<Timing> timing;

    bool isTime() const { return kind == MetricKind::FrameTime || kind == MetricKind::OtherTime; }
    bool belongsToVariant() const { return kind != MetricKind::OfTwoPictures; }
};

// The manual and a gate's findings list the metrics in this order.
std::span<const MetricInfo> metricTable();
const MetricInfo& infoOf(MetricId metric);
MetricId metricOf(Timing timing);

EnumNames<MetricId> namesOf(MetricId);
// A timing has the name of its metric.
EnumNames<Timing> namesOf(Timing);

std::vector<std::string> variantMetricNames();

// For a name that a user typed. Throws an InputError that suggests another.
MetricId variantMetricNamed(const std::string& name);

}  // namespace drawbench
