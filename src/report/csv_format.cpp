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
        "scenario,device,variant,status,metric,value,low,high,p95,p99,source,reason,baseline,ratio,ratio_low,ratio_"
        "high,verdict\r\n";
    for (const Field run : report.runs()) {
        for (const Field variant : run["variants"].items()) {
            const Field comparison = run["comparisons"].find("variant", variant["name"].text());
            const auto addRow = [&](const std::string& name, Field metric) {
                const Field ratio = comparison["metrics"][name];
                text +=
                    join({cellOf(run["scenario"]["name"].text()), cellOf(deviceOf(run)), cellOf(variant["name"].text()),
                          variant["status"].text(), cellOf(name), metric["value"].text(), metric["low"].text(),
                          metric["high"].text(), metric["p95"].text(), metric["p99"].text(),
                          cellOf(metric["source"].text()), cellOf(metric["reason"].text() + variant["reason"].text()),
                          ratio ? cellOf(comparison["baseline"].text()) : "", ratio["ratio"].text(),
                          ratio["ratio"] ? ratio["low"].text() : "", ratio["ratio"] ? ratio["high"].text() : "",
                          ratio["verdict"].text()},
                         ",") +
                    "\r\n";
            };
            if (variant["status"].text() != "ok") addRow("", variant["metrics"][""]);
            for (const auto& [name, metric] : variant["metrics"].members()) addRow(name, metric);
            for (const char* name : {"pixels_differing", "flip"}) {
                if (comparison["metrics"][name]) addRow(name, comparison["metrics"][name]);
            }
        }
    }
    return text;
}

}  // namespace drawbench
