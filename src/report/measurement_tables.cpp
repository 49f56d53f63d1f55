// The tables of metrics. The table of metrics gives most of their columns, and the rest are added here.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "report/cells.h"
#include "report/tables.h"

namespace drawbench {
namespace {

struct Column {
    TableColumn heading;
    std::function<std::string(const VariantResult&)> cell;
};

// The key is a column's place, as in MetricColumn. Columns with the same place keep the order of their insertion.
using Columns = std::multimap<int, Column>;
constexpr int kAfterMetrics = 1000;
constexpr int kAfterCullTime = 40;

std::string cellOf(const Metrics& metrics, MetricId id, CellFormat format) {
    const Metric& metric = metricIn(metrics, id);
    switch (format) {
        case CellFormat::Figure:
            return figureOf(metric.value);
        case CellFormat::Count:
            return countOf(metric.value);
        case CellFormat::Millions:
            return metric.value ? figureOf(*metric.value / 1e6) : "";
        case CellFormat::Percent:
            return percentOf(metric.value);
        case CellFormat::Score:
            return scoreOf(metric.value);
        case CellFormat::Estimate:
            return estimateOf(metric.estimate());
        case CellFormat::OfAllInstances:
            return countOf(metric.value) + " of " + countOf(valueOf(metrics, MetricId::Instances));
    }
    return "";
}

Columns metricColumns(Section section) {
    Columns columns;
    for (const MetricInfo& metric : metricTable()) {
        if (!metric.column || metric.column->section != section) continue;
        const auto cell = [id = metric.id, format = metric.column->format](const VariantResult& variant) {
            return cellOf(variant.metrics, id, format);
        };
        columns.emplace(metric.column->place, Column{{metric.column->title}, cell});
    }
    return columns;
}

Table tableOf(const Run& run, const Columns& columns, std::string caption = "") {
    Table table{std::move(caption), {{"variant", true}}};
    for (const auto& [place, column] : columns) table.columns.push_back(column.heading);
    for (const VariantResult& variant : run.variants) {
        if (!variant.ran()) continue;
        table.rows.push_back({variant.name});
        for (const auto& [place, column] : columns) table.rows.back().push_back(column.cell(variant));
    }
    return table;
}

// A variant has a comparison for each axis on which it differs from the baseline. This is the first, or null.
const Comparison* mainComparisonOf(const Run& run, const VariantResult& variant) {
    const auto found = std::ranges::find(run.comparisons, variant.name, &Comparison::variant);
    return found != run.comparisons.end() ? &*found : nullptr;
}

std::string frameTimeVerdictOf(const Comparison& comparison) {
    return comparison.times.contains(Timing::Frame) ? verdictOf(comparison.times.at(Timing::Frame)) : "";
}

std::string frameTimeCell(const Run& run, const VariantResult& variant) {
    const Comparison* comparison = mainComparisonOf(run, variant);
    if (comparison == nullptr)
        return std::ranges::count(run.comparisons, variant.name, &Comparison::baseline) > 0 ? "baseline" : "";
    std::string verdict = frameTimeVerdictOf(*comparison);
    if (variant.axes->size() < 2 || verdict.empty()) return verdict;
    // With several axes there are several baselines, so the cell names its own by its value on the axis.
    const VariantResult* baseline = run.findVariant(comparison->baseline);
    return fmt::format("{} vs {:.12}", verdict,
                       baseline != nullptr ? plainText(baseline->axes->value(comparison->axis, Json(""))) : "");
}

std::string pictureCell(const Run& run, const VariantResult& variant) {
    if (variant.picture.matches == false) return "DIFFERS";
    if (variant.picture.empty) return "EMPTY";
    const Comparison* comparison = mainComparisonOf(run, variant);
    const Metrics quality = comparison != nullptr ? comparison->quality : Metrics();
    const auto differing = valueOf(quality, MetricId::PixelsDiffering);
    if (variant.picture.matches == true && differing.value_or(0) <= kMostPixelsDiffering) return "matches";
    if (!valueOf(quality, MetricId::Flip)) return "";
    return differing == 0 ? "identical" : "FLIP " + scoreOf(valueOf(quality, MetricId::Flip));
}

Table timesTable(const Run& run) {
    Columns columns = metricColumns(Section::Times);
    columns.emplace(kAfterMetrics, Column{{"frame time", true},
                                          [&](const VariantResult& variant) { return frameTimeCell(run, variant); }});
    columns.emplace(kAfterMetrics,
                    Column{{"picture", true}, [&](const VariantResult& variant) { return pictureCell(run, variant); }});
    return tableOf(run, columns);
}

// The comparisons after each variant's first, which the main table has no room for.
Table otherComparisons(const Run& run) {
    Table table{"", {{"variant", true}, {"also against", true}, {"frame time", true}, {"FLIP"}}};
    for (std::size_t index = 1; index < run.comparisons.size(); ++index) {
        const Comparison& comparison = run.comparisons[index];
        if (comparison.variant != run.comparisons[index - 1].variant) continue;
        table.rows.push_back({comparison.variant, comparison.baseline, frameTimeVerdictOf(comparison),
                              scoreOf(valueOf(comparison.quality, MetricId::Flip))});
    }
    return table;
}

Table workTable(const Run& run) {
    Columns columns = metricColumns(Section::Work);
    const auto slowFrame = [](const VariantResult& variant) {
        return figureOf(metricIn(variant.metrics, MetricId::FrameMs).p95);
    };
    columns.emplace(kAfterCullTime, Column{{"p95 ms"}, slowFrame});
    return tableOf(run, columns);
}

// The material whose shaders execute the most operations in the checked frames, and its share of them.
std::string costliestMaterialCell(const VariantResult& variant) {
    constexpr std::size_t kLongestName = 24;
    std::map<std::string, double> operations;
    double all = 0;
    for (const auto& [name, material] : variant.work.value_or(ExecutedWork())) {
        for (const auto& [stage, tallies] : material.stages) {
            for (const Tally& tally : tallies) operations[name] += static_cast<double>(tally.operations);
        }
        all += operations[name];
    }
    if (all == 0) return "";
    const auto& [name, most] =
        *std::ranges::max_element(operations, {}, [](const auto& entry) { return entry.second; });
    return fmt::format("{:.{}} {:.0f}%", name, kLongestName, most / all * 100);
}

Table executedTable(const Run& run) {
    Columns columns = metricColumns(Section::Executed);
    columns.emplace(kAfterMetrics, Column{{"most in", true}, costliestMaterialCell});
    return tableOf(run, columns,
                   "Work that shaders execute in a frame, in millions. These are exact counts, and not times.");
}

// Shown only where the camera's path makes some of these counts vary.
Table worstFrameTable(const Run& run) {
    Columns columns;
    bool varies = false;
    for (const MetricId id : {MetricId::DrawCalls, MetricId::Triangles, MetricId::Fragments, MetricId::ExecutedOps}) {
        const auto cell = [id](const VariantResult& variant) {
            const Metric& metric = metricIn(variant.metrics, id);
            return metric.value && metric.overPath
                       ? fmt::format("{} at {}", countOf(metric.overPath->worst), metric.overPath->worstFrame)
                       : "";
        };
        columns.emplace(kAfterMetrics, Column{{nameOf(id)}, cell});
        varies = varies || std::ranges::any_of(run.variants, [id](const VariantResult& variant) {
                     const Metric& metric = metricIn(variant.metrics, id);
                     return metric.value && metric.overPath && metric.overPath->worst > *metric.value;
                 });
    }
    return varies ? tableOf(run, columns,
                            "The worst frame of the camera's path, and its number. For fragments and operations it is "
                            "the worst of the few that were drawn. Other counts are means.")
                  : Table();
}

Table yardstickTable(const Run& run) {
    for (const VariantResult& variant : run.variants) {
        const auto cpuMs = valueOf(variant.metrics, MetricId::YardstickCpuMs);
        const auto gpuMs = valueOf(variant.metrics, MetricId::YardstickGpuMs);
        if (!cpuMs) continue;
        return tableOf(
            run, metricColumns(Section::Yardsticks),
            fmt::format("The yardsticks, fixed frames that show this machine's speed, took {} ms on the CPU{}.",
                        figureOf(cpuMs), gpuMs ? " and " + figureOf(gpuMs) + " ms on the GPU" : ""));
    }
    return {};
}

Table trafficTable(const Run& run) {
    constexpr double kLeastShownMb = 0.005;
    Columns columns = metricColumns(Section::Traffic);
    for (const TrafficPart part : {TrafficPart::Vertices, TrafficPart::Instances, TrafficPart::Texels,
                                   TrafficPart::Attachments, TrafficPart::Blending, TrafficPart::Uploads}) {
        const auto cell = [part](const VariantResult& variant) {
            const auto& parts = metricIn(variant.metrics, MetricId::TrafficMb).parts;
            return parts.contains(part) && parts.at(part) >= kLeastShownMb ? figureOf(parts.at(part)) : "";
        };
        columns.emplace(kAfterMetrics, Column{{nameOf(part)}, cell});
    }
    return tableOf(run, columns,
                   "Memory traffic in MB a frame. The model and its parts are calculated, with no caches.");
}

Table diagnosisTable(const Run& run) {
    if (std::ranges::none_of(run.variants, [](const VariantResult& variant) { return variant.diagnosis.has_value(); }))
        return {};
    Table table{"", {{"variant", true}, {"bound by", true}, {"time left on a tiny target"}, {"with a trivial shader"}}};
    for (const VariantResult& variant : run.variants) {
        if (const auto& found = variant.diagnosis) {
            table.rows.push_back({variant.name, nameOf(found->bound), percentOf(found->withTinyTarget),
                                  percentOf(found->withPlainShader)});
        } else if (variant.ran()) {
            table.rows.push_back({variant.name, "", "", ""});
        }
    }
    return table;
}

}  // namespace

std::vector<Table> measurementTables(const Run& run) {
    const auto anyHas = [&](MetricId metric) {
        return std::ranges::any_of(
            run.variants, [&](const VariantResult& variant) { return valueOf(variant.metrics, metric).has_value(); });
    };
    std::vector tables{timesTable(run), otherComparisons(run), workTable(run)};
    if (anyHas(MetricId::ExecutedOps)) tables.push_back(executedTable(run));
    tables.insert(tables.end(), {worstFrameTable(run), yardstickTable(run)});
    if (anyHas(MetricId::Flicker) || anyHas(MetricId::LeafCoverage))
        tables.push_back(tableOf(run, metricColumns(Section::Foliage)));
    tables.push_back(trafficTable(run));
    if (anyHas(MetricId::ProjectedCpuMs)) tables.push_back(tableOf(run, metricColumns(Section::Projection)));
    tables.push_back(diagnosisTable(run));
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    return tables;
}

}  // namespace drawbench
