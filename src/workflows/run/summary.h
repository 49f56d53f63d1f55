#pragma once

#include "measure/measurement.h"
#include "results/report.h"

namespace drawbench {

// One sentence: which variant is fastest, whether that is certain, and what limits it. A variant whose picture is empty
// or wrong cannot win.
std::string summarise(const Run& run, std::span<const Subject> subjects, std::size_t baseline, double margin);

}  // namespace drawbench
