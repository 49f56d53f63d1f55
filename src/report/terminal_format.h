// Results as plain text, within 100 columns.
#pragma once

#include "results/check_result.h"
#include "results/report.h"

namespace drawbench {

// The verdict, the tables, and then the notes and problems.
std::string formatTerminal(const Run& run);

// Only the tables of what a claim or a gate found, and these problems.
std::string formatFindings(const Run& run, const std::vector<Problem>& problems);

// The verdicts on all the published claims in a report, in one table.
std::string formatClaimVerdicts(const Report& report);

std::string formatCheck(const CheckResult& check);

}  // namespace drawbench
