#pragma once

#include "base/field.h"
#include "report/text_table.h"

namespace drawbench {

struct Table {
    // May be empty.
    std::string caption;
    std::vector<TableColumn> columns;
    std::vector<std::vector<std::string>> rows;
};

// Each of these takes one of a report's runs.
std::string headingOf(Field run);
// A row for each variant that ran.
std::vector<Table> measurementTables(Field run);
// What a claim, a gate, a search or a sustained run found.
std::vector<Table> findingTables(Field run);
// Notes, the audit, skipped variants and problems.
std::vector<std::string> remarksOf(Field run);

// A row for each claim, and a column for each device.
Table claimVerdicts(const std::vector<Field>& runs);

// "2.10× slower", or the verdict's own name.
std::string verdictOf(Field ratio);
std::string describeProblem(Field problem);
std::string describeFinding(const std::string& text, const std::string& fix);

// Empty for what is no number.
std::string figureOf(Field number);
std::string countOf(Field number);
// A `value` and how far its interval reaches, as "2.31 ±1.2%".
std::string estimateOf(Field estimate);

}  // namespace drawbench
