// Reads and writes report.json.
#pragma once

#include "results/report.h"

namespace drawbench {

inline constexpr const char* kReportFileName = "report.json";

// Both throw an InputError for anything but a valid report. A folder stands for the report.json in it.
Report loadReport(const Path& file);
Report parseReport(std::string_view text);

std::string formatReportJson(const Report& report);

}  // namespace drawbench
