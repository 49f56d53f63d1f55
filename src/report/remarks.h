// The sentences that stand above and below a run's tables.
#pragma once

#include "results/report.h"

namespace drawbench {

struct Remark {
    std::string sentence;
    // An option that the sentence ends in, or nothing. Users copy it, so it is never broken across lines.
    std::string option;

    std::string text() const { return option.empty() ? sentence : sentence + " " + option; }
};

// The scenario, the device, and how long it was measured.
std::string headingOf(const Run& run);

Remark remarkOn(const Problem& problem);
Remark remarkOn(const Finding& finding);

// The run's notes, its skipped variants, its audit and its problems.
std::vector<Remark> remarksOf(const Run& run);

}  // namespace drawbench
