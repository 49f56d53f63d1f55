#pragma once

#include "report/report.h"

namespace drawbench {

// report.json, format 1.
std::string formatJson(const Report& report);

// For `devices --json`.
std::string formatJson(const std::vector<DeviceInfo>& devices);

}  // namespace drawbench
