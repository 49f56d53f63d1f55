#include "results/metric.h"

namespace drawbench {

EnumNames<TrafficPart> namesOf(TrafficPart) {
    return {{TrafficPart::Read, "read"},         {TrafficPart::Written, "written"},
            {TrafficPart::Vertices, "vertices"}, {TrafficPart::Instances, "instances"},
            {TrafficPart::Texels, "texels"},     {TrafficPart::Attachments, "attachments"},
            {TrafficPart::Blending, "blending"}, {TrafficPart::Uploads, "uploads"}};
}

EnumNames<Verdict> namesOf(Verdict) {
    return {{Verdict::Faster, "faster"},
            {Verdict::Slower, "slower"},
            {Verdict::Same, "same"},
            {Verdict::Inconclusive, "inconclusive"}};
}

const Metric& metricIn(const Metrics& metrics, MetricId metric) {
    static const Metric absent;
    const auto found = metrics.find(metric);
    return found != metrics.end() ? found->second : absent;
}

std::optional<double> valueOf(const Metrics& metrics, MetricId metric) {
    return metricIn(metrics, metric).value;
}

}  // namespace drawbench
