#pragma once

#include "report/report.h"

namespace drawbench {

// The parts of report.json, format 1.
Json jsonOf(const Run& run);
Json jsonOf(const Problem& problem);
Json jsonOf(const std::optional<Estimate>& estimate);
Json jsonOf(const DeviceInfo& device);

// Whole numbers stay exact; the rest keep more digits than any clock here resolves.
Json jsonNumber(std::optional<double> value, int digits = 7);

}  // namespace drawbench
