#pragma once

#include "results/report.h"

namespace drawbench {

// The keys and the files that differ between the scenarios of two runs, in words. A long list is cut short.
std::vector<std::string> scenarioChanges(const Run& before, const Run& after);

}  // namespace drawbench
