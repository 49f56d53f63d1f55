// The gate behind `compare` and `run --against`, which fails when a report is worse than an earlier one.
#pragma once

#include "judge/gate_findings.h"

namespace drawbench {

// Gives each run of `after` a `gate`: what has changed since `before`, and which changes fail. For a run that only
// `before` has, one with no variants is added. Picture files are read only where their hashes differ.
void applyGate(const Report& before, Report& after, const GateOptions& options);

}  // namespace drawbench
