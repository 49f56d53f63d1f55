#include <boost/algorithm/string/replace.hpp>

#include "base/text.h"
#include "report/formats.h"

namespace drawbench {
namespace {

std::string cellOf(std::string text) {
    // A spreadsheet would take it for a formula.
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    return "\"" + boost::replace_all_copy(text, "\"", "\"\"") + "\"";
}

}  // namespace

std::string formatCsv(const StoredReport& report) {
    std::string text =
        "scenario,device,variant,baseline,status,metric,value,low,high,p95,p99,source,reason,verdict\r\n";
    for (const Field run : report.runs()) {
        // Of a variant, or of a comparison, whose times are ratios.
        const auto addRows = [&](Field owner, const std::string& variant) {
            auto metrics = owner["metrics"].members();
            if (metrics.empty()) metrics.emplace_back("", owner["metrics"]);
            for (const auto& [name, metric] : metrics) {
                text += join({cellOf(run["scenario"]["name"].text()), cellOf(deviceOf(run)), cellOf(variant),
                              cellOf(owner["baseline"].text()), owner["status"].text(),
                              cellOf(name + (metric["ratio"] ? "_ratio" : "")),
                              (metric["ratio"] ? metric["ratio"] : metric["value"]).text(), metric["low"].text(),
                              metric["high"].text(), metric["p95"].text(), metric["p99"].text(),
                              cellOf(metric["source"].text()), cellOf(metric["reason"].text() + owner["reason"].text()),
                              metric["verdict"].text()},
                             ",") +
                        "\r\n";
            }
        };
        for (const Field variant : run["variants"].items()) addRows(variant, variant["name"].text());
        for (const Field comparison : run["comparisons"].items()) addRows(comparison, comparison["variant"].text());
    }
    return text;
}

}  // namespace drawbench
