// The gate behind `compare` and `run --against`, which fails when a report is worse than an earlier one.
#pragma once

#include "results/report.h"

namespace drawbench {

// What --accept takes for an intended change of the pictures.
inline constexpr const char* kPicturesSubject = "pictures";

std::vector<Timing> timesGatedByDefault();

struct GateOptions {
    // The times that may not grow by more than the margin.
    std::vector<Timing> times = timesGatedByDefault();
    double margin = 0.05;
    // How far an exact metric may grow.
    double tolerance = 0.02;
    // The names of the metrics and variants, or kPicturesSubject, whose changes are intended.
    std::vector<std::string> accepted;
    // The two were measured in the same launches, so the later one's variants have their ratios in `against`.
    bool interleaved = false;
};

// Gives each run of `after` a `gate`: what has changed since `before`, and which changes fail. For a run that only
// `before` has, one with no variants is added. Picture files are read only where their hashes differ.
void applyGate(const Report& before, Report& after, const GateOptions& options);

}  // namespace drawbench
