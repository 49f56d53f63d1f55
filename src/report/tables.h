// A run as tables of text, which the terminal, Markdown and the page all lay out in their own way.
#pragma once

#include "report/text_table.h"
#include "results/report.h"

namespace drawbench {

struct Table {
    // The sentence above the table, which may be empty.
    std::string caption;
    std::vector<TableColumn> columns;
    std::vector<std::vector<std::string>> rows;
};

// The metrics, with a row for each variant that ran. The first table is the main one.
std::vector<Table> measurementTables(const Run& run);

// What a gate, `tune`, `capacity`, a claim or a sustained run found.
std::vector<Table> findingTables(const Run& run);

// The verdicts on published claims, with a row for each claim and a column for each device.
Table claimVerdicts(const std::vector<Run>& runs);

}  // namespace drawbench
