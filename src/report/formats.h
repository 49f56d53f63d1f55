// The formats that `report --format` writes. Each has a file of its own.
#pragma once

#include "results/report_file.h"

namespace drawbench {

std::string formatHtml(const Report& report);
std::string formatMarkdown(const Report& report);
// Markdown that shows only the published claims, with the devices side by side.
std::string formatClaims(const Report& report);
// The table has a row for each metric of each variant and of each comparison.
std::string formatCsv(const Report& report);
std::string formatJunit(const Report& report);
// Google Benchmark's JSON, with a repetition for each launch.
std::string formatGbench(const Report& report);
// The Trace Event format, which Perfetto opens.
std::string formatTrace(const Report& report);

using Format = std::string (*)(const Report&);
inline const std::map<std::string, Format>& formats() {
    static const std::map<std::string, Format> all{
        {"html", formatHtml},   {"markdown", formatMarkdown}, {"claims", formatClaims}, {"csv", formatCsv},
        {"junit", formatJunit}, {"gbench", formatGbench},     {"trace", formatTrace},   {"json", formatReportJson}};
    return all;
}

}  // namespace drawbench
