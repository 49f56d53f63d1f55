#include "judge/diagnosis.h"

#include "base/text.h"
#include "results/frame_rate.h"

namespace drawbench {

DiagnosticPlans diagnosticPlans(const PreparedScenario& scenario, std::size_t variant) {
    constexpr uint kShrink = 16;
    Plan tiny = scenario.planned(variant)->plan;
    for (uint* side : {&tiny.target.width, &tiny.target.height, &tiny.shadowSize})
        *side = (*side + kShrink - 1) / kShrink;
    return {tiny, scenario.plan(variant, View::Plain).plan};
}

std::optional<Diagnosis> diagnose(const Metrics& metrics, const Subject& variant, const Subject& tiny,
                                  const Subject& plain) {
    const bool onCpu = isCpuBound(metrics);
    const Timing timing = !onCpu && valueOf(metrics, MetricId::GpuMs) ? Timing::Gpu : Timing::Frame;
    const auto small = compareTimes(tiny.samples, variant.samples, timing, 0);
    const auto simple = compareTimes(plain.samples, variant.samples, timing, 0);
    if (!small || !simple) return std::nullopt;
    Diagnosis found{Bottleneck::Vertex, roundedTo(small->estimate.value, 3), roundedTo(simple->estimate.value, 3)};
    // The limit is whichever part takes more than half of the time. If none of these does, the vertices are left.
    if (small->estimate.value < 0.5) {
        found.bound = Bottleneck::Fragment;
    } else if (onCpu) {
        found.bound = Bottleneck::Cpu;
    } else if (valueOf(metrics, MetricId::CullMs).value_or(0) > valueOf(metrics, MetricId::GpuMs).value_or(0) / 2) {
        found.bound = Bottleneck::Culling;
    }
    return found;
}

}  // namespace drawbench
