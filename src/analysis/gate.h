#pragma once

#include "measure/samples.h"
#include "report/stored.h"

namespace drawbench {

struct GateOptions {
    // The times that may not grow by more than the margin.
    std::vector<Timing> times{Timing::Gpu, Timing::Frame};
    double margin = 0.05;
    // How far an exact metric may grow.
    double tolerance = 0.02;
    // Metrics, variants or "pictures", whose changes are intended.
    std::vector<std::string> accepted;
    // The two were measured in the same launches, and the later has the ratios.
    bool interleaved = false;
};

// Gives each run of `after` a `gate`: what has changed since `before`, and which changes fail. A run that has vanished
// is added, with no variants.
void applyGate(const StoredReport& before, StoredReport& after, const GateOptions& options);

}  // namespace drawbench
