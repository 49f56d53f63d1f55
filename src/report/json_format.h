#pragma once

#include "report/report.h"

namespace drawbench {

// report.json, format 1.
std::string formatJson(const Report& report);

Json jsonOf(const DeviceInfo& device);

// Whole numbers stay exact; the rest keep more digits than any clock here resolves.
Json jsonNumber(std::optional<double> value, int digits = 7);

}  // namespace drawbench
