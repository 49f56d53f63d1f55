#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/csv.h"
#include "base/text.h"
#include "report/formats.h"

namespace drawbench {
namespace {

std::string textCell(std::string text) {
    // Without the apostrophe, a spreadsheet would take such text for a formula.
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    return quotedCsvCell(text);
}

// A number is written as report.json has it.
std::string numberCell(std::optional<double> number) {
    return number && std::isfinite(*number) ? plainText(jsonNumber(*number)) : "";
}

// The cells that all the rows of one variant or one comparison share.
struct Owner {
    const Run& run;
    std::string variant;
    std::string baseline;
    std::string status;
    std::string reason;
};

std::string rowOf(const Owner& owner, const std::string& name, const Metric& metric, const char* verdict = "") {
    const auto& interval = metric.interval;
    return join({textCell(owner.run.name), textCell(owner.run.device.title()), textCell(owner.variant),
                 textCell(owner.baseline), owner.status, textCell(name), numberCell(metric.value),
                 interval ? numberCell(interval->low) : "", interval ? numberCell(interval->high) : "",
                 numberCell(metric.p95), numberCell(metric.p99), textCell(metric.source),
                 textCell(metric.reason + owner.reason), verdict},
                ",") +
           "\r\n";
}

std::string rowsOf(const Owner& owner, const Metrics& metrics, const Ratios& ratios = {}) {
    // A variant that did not run still gets a row, for its status and its reason.
    if (metrics.empty() && ratios.empty()) return rowOf(owner, "", {});
    std::string rows;
    for (const auto& [timing, ratio] : ratios) {
        const Metric asMetric{
            .value = ratio.estimate.value, .reason = ratio.reason, .interval = ratio.estimate.interval};
        rows += rowOf(owner, nameOf(timing) + std::string("_ratio"), asMetric, nameOf(ratio.verdict));
    }
    for (const auto& [id, metric] : metrics) {
        rows += rowOf(owner, nameOf(id), metric);
        if (const auto& path = metric.overPath)
            rows += rowOf(owner, nameOf(id) + std::string("_worst"),
                          {path->worst, fmt::format("frame {}", path->worstFrame)});
    }
    return rows;
}

}  // namespace

std::string formatCsv(const Report& report) {
    std::string text =
        "scenario,device,variant,baseline,status,metric,value,low,high,p95,p99,source,reason,verdict\r\n";
    for (const Run& run : report.runs) {
        for (const VariantResult& variant : run.variants)
            text += rowsOf({run, variant.name, "", nameOf(variant.status), variant.reason}, variant.metrics);
        for (const Comparison& comparison : run.comparisons)
            text += rowsOf({run, comparison.variant, comparison.baseline}, comparison.quality, comparison.times);
    }
    return text;
}

}  // namespace drawbench
