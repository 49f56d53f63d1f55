// Works out the metrics that each frame of the camera's path has a count of.
#pragma once

#include "workflows/run/collect_metrics.h"

namespace drawbench {

inline constexpr double kBytesPerMb = 1e6;

// For a metric of MetricKind::FrameCount.
Metric collectFrameCount(MetricId metric, const Evidence& evidence);

}  // namespace drawbench
