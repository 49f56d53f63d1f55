// The notes of a report: sentences on what a reader should know beside the numbers.
#pragma once

#include "results/report.h"
#include "workflows/run/collect_metrics.h"

namespace drawbench {

std::vector<std::string> notesOnVariant(const Evidence& evidence);

// The run's effort and variants must be filled in.
std::vector<std::string> notesOnMeasuring(const Run& run, const Gpu& gpu, double budgetSeconds);

}  // namespace drawbench
