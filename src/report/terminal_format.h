#pragma once

#include "report/report.h"

namespace drawbench {

// Plain text within 100 columns: the verdict, the tables, then notes and problems.
std::string formatTerminal(const Run& run);

}  // namespace drawbench
