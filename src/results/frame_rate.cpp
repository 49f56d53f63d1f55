#include "results/frame_rate.h"

#include <algorithm>

namespace drawbench {
namespace {

// The most that a frame can cost the GPU at full rate.
double gpuCostMs(double frameMs, std::optional<double> gpuMs) {
    return std::min(frameMs, gpuMs.value_or(frameMs));
}

}  // namespace

bool isCpuBound(double cpuMs, double frameMs, std::optional<double> gpuMs) {
    // Even a CPU that is the limit spends a part of each frame on fences and on other threads.
    constexpr double kBusyShare = 0.9;
    return cpuMs >= gpuCostMs(frameMs, gpuMs) * kBusyShare;
}

bool isCpuBound(const Metrics& metrics) {
    return isCpuBound(valueOf(metrics, MetricId::CpuMs).value_or(0), valueOf(metrics, MetricId::FrameMs).value_or(0),
                      valueOf(metrics, MetricId::GpuMs));
}

double frameMsBesideCompositor(double frameMs, std::optional<double> gpuMs, double compositorShare) {
    return std::max(frameMs, gpuCostMs(frameMs, gpuMs) / (1 - compositorShare));
}

Metric rateBesideCompositor(const Metric& frameMs, const Metric& gpuMs, double compositorShare) {
    Metric beside = frameMs;
    for (const auto figure : {&Metric::value, &Metric::p95, &Metric::p99}) {
        if (const auto ms = frameMs.*figure)
            beside.*figure = frameMsBesideCompositor(*ms, gpuMs.*figure, compositorShare);
    }
    for (const auto end : {&Interval::low, &Interval::high}) {
        const auto gpuEnd = gpuMs.interval ? std::optional(*gpuMs.interval.*end) : gpuMs.value;
        if (beside.interval)
            *beside.interval.*end = frameMsBesideCompositor(*beside.interval.*end, gpuEnd, compositorShare);
    }
    return converted(beside, [](double ms) { return 1000 / ms; });
}

}  // namespace drawbench
