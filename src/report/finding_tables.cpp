// The tables of what a gate, a search, a claim or a sustained run found.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/text.h"
#include "report/cells.h"
#include "report/tables.h"

namespace drawbench {
namespace {

std::string boundsCell(const ClaimRow& row) {
    const auto& [least, most] = row.ratio ? row.ratio : row.value;
    const char* prefix = row.value ? "value " : "";
    if (least && most) return fmt::format("{}{:.3g}–{:.3g}", prefix, *least, *most);
    if (least) return fmt::format("{}≥{:.3g}", prefix, *least);
    return most ? fmt::format("{}≤{:.3g}", prefix, *most) : "";
}

// The two longest verdicts are shortened to fit in a cell.
std::string verdictCell(std::optional<ClaimVerdict> verdict) {
    if (verdict == ClaimVerdict::DirectionOnly) return "direction only";
    if (verdict == ClaimVerdict::Untestable) return "cannot be tested";
    return verdict ? nameOf(*verdict) : "";
}

// The claim's rows of one metric.
Table claimTable(const ClaimResult& claim, MetricId metric) {
    Table table{
        "",
        {{nameOf(metric), true}, {"published"}, {"ratio"}, {"measured"}, {"ratio"}, {"holds if"}, {"verdict", true}}};
    const auto column = std::ranges::find(claim.columns, metric, &ClaimResult::Column::metric);
    if (column != claim.columns.end()) {
        table.caption =
            fmt::format("{} {}{}: {}.", nameOf(metric), column->verdict == ClaimVerdict::Inconclusive ? "is " : "",
                        nameOf(column->verdict), column->reason);
    }
    for (const ClaimResult::Row& row : claim.rows) {
        const ClaimRow& claimed = row.claimed;
        if (claimed.metric != metric) continue;
        const bool usualBaseline = claimed.baseline == claim.rows[0].claimed.baseline;
        table.rows.push_back({claimed.variant + (usualBaseline ? "" : " vs " + claimed.baseline),
                              figureOf(claimed.published), figureOf(claimed.publishedRatio),
                              row.value ? estimateOf(row.value) : "none", estimateOf(row.ratio), boundsCell(claimed),
                              verdictCell(row.verdict)});
    }
    return table;
}

void addClaimTables(const ClaimResult& claim, std::vector<Table>& tables) {
    if (claim.rows.empty()) return;
    tables.push_back({fmt::format("{} Verdict: {}.", claim.text, nameOf(claim.verdict))});
    std::set<MetricId> shown;
    for (const ClaimResult::Row& row : claim.rows) {
        if (shown.insert(row.claimed.metric).second) tables.push_back(claimTable(claim, row.claimed.metric));
    }
}

Table gateTable(const GateResult& gate) {
    Table table{fmt::format("{} {}.", gate.summary,
                            gate.changes.empty() ? "The scenario and its files are unchanged"
                                                 : "Changed: " + join(gate.changes, "; ")),
                {{"variant", true}, {"metric", true}, {"before"}, {"after"}, {"ratio"}, {"verdict", true}}};
    for (const auto& [variant, subject, verdict, figures] : gate.rows) {
        table.rows.push_back({variant, subject, figures ? figureOf(figures->before) : "",
                              figures ? figureOf(figures->after) : "", figures ? estimateOf(figures->ratio) : "",
                              nameOf(verdict)});
    }
    return table;
}

Table tuningTable(const TuningResult& tuning) {
    Table table{tuning.gain ? "What each change added to those before it:" : "The changes that were not confirmed:",
                {{"change", true}, {"variant", true}, {"speed-up"}}};
    for (const TuningStep& step : tuning.steps)
        table.rows.push_back({step.change, step.variant, figureOf(step.speedup) + "×"});
    return table;
}

Table capacityTable(const CapacityResult& capacity) {
    Table table{
        fmt::format("The most of {} that hold {} fps:", capacity.layer, figureOf(capacity.fps)),
        {{"variant", true}, {"count"}, {"drawn in all layers"}, {"share of budget at p95"}, {"bound by", true}}};
    for (const CapacityRow& row : capacity.variants)
        table.rows.push_back(
            {row.variant, grouped(row.count), countOf(row.visible), figureOf(row.budgetUsed), row.limit.text()});
    return table;
}

// Sums up several seconds, the last of which ends `until` seconds into the run.
std::vector<std::string> sustainedRow(std::span<const SustainedSecond> seconds, std::size_t until) {
    double frames = 0;
    std::size_t missed = 0;
    double allMs = 0;
    double worstMs = 0;
    for (const SustainedSecond& second : seconds) {
        frames += static_cast<double>(second.frames);
        missed += second.missed;
        allMs += second.meanMs.value_or(0) * static_cast<double>(second.frames);
        worstMs = std::max(worstMs, second.worstMs.value_or(0));
    }
    const Conditions& last = seconds.back().conditions;
    return {fmt::format("{} s", until),
            threeDigits(frames / static_cast<double>(seconds.size())),
            frames > 0 ? threeDigits(allMs / frames) : "",
            frames > 0 ? threeDigits(worstMs) : "",
            std::to_string(missed),
            countOf(last.temperatureC),
            countOf(last.gpuClockMhz),
            countOf(last.thermalStatus)};
}

Table sustainedTable(const std::string& variant, const Sustained& sustained) {
    constexpr std::size_t kMostRows = 10;
    const std::span seconds(sustained.seconds);
    Table table{
        fmt::format(
            "{} at {} Hz for {} s: {} frames shown, {} missed{}.", variant, figureOf(sustained.refreshHz),
            seconds.size(), grouped(sustained.frames), grouped(sustained.missed),
            sustained.overBudget ? fmt::format(", {} over the GPU's budget", grouped(*sustained.overBudget)) : ""),
        {{"until", true}, {"fps"}, {"mean ms"}, {"worst ms"}, {"missed"}, {"°C"}, {"GPU MHz"}, {"thermal status"}}};
    const std::size_t secondsInRow = (seconds.size() + kMostRows - 1) / kMostRows;
    for (std::size_t first = 0; first < seconds.size(); first += secondsInRow) {
        const std::size_t count = std::min(secondsInRow, seconds.size() - first);
        table.rows.push_back(sustainedRow(seconds.subspan(first, count), first + count));
    }
    return table;
}

}  // namespace

std::vector<Table> findingTables(const Run& run) {
    std::vector<Table> tables;
    if (run.gate) tables.push_back(gateTable(*run.gate));
    if (run.tuning && !run.tuning->steps.empty()) tables.push_back(tuningTable(*run.tuning));
    if (run.capacity) tables.push_back(capacityTable(*run.capacity));
    if (run.claim) addClaimTables(*run.claim, tables);
    for (const VariantResult& variant : run.variants) {
        if (variant.sustained) tables.push_back(sustainedTable(variant.name, *variant.sustained));
    }
    return tables;
}

Table claimVerdicts(const std::vector<Run>& runs) {
    Table table{"", {{"claim", true}, {"says", true}}};
    for (const Run& run : runs) {
        if (!run.claim) continue;
        const auto column = static_cast<std::size_t>(
            std::ranges::find(table.columns, run.device.title(), &TableColumn::title) - table.columns.begin());
        if (column == table.columns.size()) table.columns.push_back({run.device.title(), true});
        const auto setCell = [&](const std::string& name, const std::string& says, ClaimVerdict verdict) {
            auto row = std::ranges::find(table.rows, name, [](const auto& cells) { return cells[0]; });
            if (row == table.rows.end()) row = table.rows.insert(row, {name, says});
            for (auto& cells : table.rows) cells.resize(table.columns.size());
            (*row)[column] = verdictCell(verdict);
        };
        setCell(run.name, run.claim->text, run.claim->verdict);
        // A claim about several metrics also gets a row for each.
        if (run.claim->columns.size() < 2) continue;
        for (const ClaimResult::Column& part : run.claim->columns)
            setCell(run.name + " " + nameOf(part.metric), "", part.verdict);
    }
    return table;
}

}  // namespace drawbench
