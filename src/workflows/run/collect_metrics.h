// Works out the value of each metric in the table of metrics.
#pragma once

#include "inspect/inspection.h"
#include "measure/measurement.h"

namespace drawbench {

// All that was planned, counted and timed for one variant that ran.
struct Evidence {
    // `foundCounter` is what the measurement found out about the device's counter of memory traffic.
    Evidence(const PreparedScenario& prepared, const Inspections& inspections, std::size_t variant,
             const Subject& subject, CounterInfo foundCounter = {});

    const Scenario& scenario;
    const PlannedVariant& planned;
    const DeviceInfo& device;
    const Inspection& inspection;
    const Samples& samples;
    std::optional<Traffic> traffic;
    // Its peak is the scenario's if that states one, and its obstacle says why `traffic` may be empty.
    CounterInfo counter;
    // Scoring a picture is slow, so this is filled in only for the final result.
    Metric flipToReference;
};

// Every metric of a variant, each with a value or a reason.
Metrics collectMetrics(const Evidence& evidence);

std::map<Timing, SampleList> collectSamples(const Evidence& evidence);

// Why this timing cannot be given or trusted; empty when it can.
std::optional<std::string> timingFault(const Samples& samples, Timing timing, const DeviceInfo& device);

}  // namespace drawbench
