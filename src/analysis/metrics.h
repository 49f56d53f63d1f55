#pragma once

#include "analysis/inspection.h"
#include "measure/samples.h"

namespace drawbench {

struct Evidence {
    const Scenario& scenario;
    const PlannedVariant& planned;
    const DeviceInfo& device;
    const Inspection& inspection;
    const Samples& samples;
    Metric flipToReference;
};

// Every name in metricNames(), with a value or a reason.
Named<Metric> collectMetrics(const Evidence& evidence);
std::vector<std::string> metricNames();

Named<SampleList> collectSamples(const Evidence& evidence);

const char* nameOf(Timing timing);

// Why this timing cannot be given or trusted; empty when it can.
std::optional<std::string> timingFault(const Samples& samples, Timing timing, const DeviceInfo& device);

}  // namespace drawbench
