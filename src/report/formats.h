#pragma once

#include "report/stored.h"

namespace drawbench {

std::string formatHtml(const StoredReport& report);
std::string formatMarkdown(const StoredReport& report);
// Markdown of the claims alone, with the devices side by side.
std::string formatClaims(const StoredReport& report);
// A row for each metric of each variant.
std::string formatCsv(const StoredReport& report);
std::string formatJunit(const StoredReport& report);
// Google Benchmark's JSON, with a repetition for each launch.
std::string formatGbench(const StoredReport& report);
// The Trace Event format, which Perfetto opens.
std::string formatTrace(const StoredReport& report);

using Format = std::string (*)(const StoredReport&);
inline const std::map<std::string, Format>& formats() {
    static const std::map<std::string, Format> all{
        {"html", formatHtml},     {"markdown", formatMarkdown},
        {"claims", formatClaims}, {"csv", formatCsv},
        {"junit", formatJunit},   {"gbench", formatGbench},
        {"trace", formatTrace},   {"json", [](const StoredReport& report) { return prettyJson(report.document); }}};
    return all;
}

}  // namespace drawbench
