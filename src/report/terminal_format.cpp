#include "report/terminal_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "report/text_table.h"

namespace drawbench {
namespace {

struct Column {
    TableColumn heading;
    std::function<std::string(const VariantResult&)> cell;
};

std::string count(double value) {
    return grouped(static_cast<std::uint64_t>(std::llround(value)));
}

std::string percent(double share) {
    return fmt::format("{:.1f}%", share * 100);
}

std::string score(double value) {
    return fmt::format("{:.4f}", value);
}

Column metricColumn(std::string title, const char* metric, std::string (*format)(double) = threeDigits) {
    return {{std::move(title)}, [=](const VariantResult& variant) {
                const auto value = valueOf(variant.metrics, metric);
                return value ? format(*value) : "";
            }};
}

std::string frameTime(const VariantResult& variant) {
    const Metric* time = variant.metrics.find("frame_ms");
    if (time == nullptr || !time->value) return "";
    std::string value = threeDigits(*time->value);
    if (!time->interval) return value;
    const double reach =
        std::max(time->interval->high - *time->value, *time->value - time->interval->low) / *time->value * 100;
    return fmt::format("{} {:>5}", value, fmt::format("±{:.{}f}%", reach, reach < 9.95 ? 1 : 0));
}

// Along the first axis on which the variant differs from the baseline.
const Comparison* comparisonOf(const Run& run, const VariantResult& variant) {
    const auto found = std::ranges::find(run.comparisons, variant.name, &Comparison::variant);
    return found != run.comparisons.end() ? &*found : nullptr;
}

std::string verdictOf(const Comparison& comparison) {
    const Ratio* ratio = comparison.times.find("frame_ms");
    if (ratio == nullptr) return "";
    if (ratio->verdict != Verdict::Faster && ratio->verdict != Verdict::Slower) return nameOf(ratio->verdict);
    return fmt::format("{}× {}", threeDigits(std::max(ratio->estimate.value, 1 / ratio->estimate.value)),
                       nameOf(ratio->verdict));
}

std::string verdictOf(const Run& run, const VariantResult& variant) {
    const Comparison* comparison = comparisonOf(run, variant);
    if (comparison == nullptr)
        return std::ranges::count(run.comparisons, variant.name, &Comparison::baseline) > 0 ? "baseline" : "";
    std::string text = verdictOf(*comparison);
    if (variant.axes->size() < 2 || text.empty()) return text;
    const auto baseline = std::ranges::find(run.variants, comparison->baseline, &VariantResult::name);
    return fmt::format("{} vs {:.12}", text, plainText(baseline->axes->at(comparison->axis)));
}

// Those that the main table has no room for.
std::string otherComparisons(const Run& run) {
    std::vector<std::vector<std::string>> rows;
    const std::string* previous = nullptr;
    for (const Comparison& comparison : run.comparisons) {
        const auto flip = valueOf(comparison.quality, "flip");
        if (previous != nullptr && *previous == comparison.variant)
            rows.push_back({comparison.variant, comparison.baseline, verdictOf(comparison), flip ? score(*flip) : ""});
        previous = &comparison.variant;
    }
    return rows.empty()
               ? ""
               : "\n" + formatTable({{"variant", true}, {"also against", true}, {"frame time", true}, {"FLIP"}}, rows);
}

std::string pictureOf(const Run& run, const VariantResult& variant) {
    if (variant.pictureMatches == false) return "DIFFERS";
    if (variant.empty) return "EMPTY";
    const Comparison* comparison = comparisonOf(run, variant);
    const auto differing = comparison != nullptr ? valueOf(comparison->quality, "pixels_differing") : std::nullopt;
    if (variant.pictureMatches == true && differing.value_or(0) <= kMostPixelsDiffering) return "matches";
    const auto flip = comparison != nullptr ? valueOf(comparison->quality, "flip") : std::nullopt;
    if (!flip) return "";
    return differing == 0 ? "identical" : fmt::format("FLIP {:.4f}", *flip);
}

std::string visibleOf(const VariantResult& variant) {
    return fmt::format("{} of {}", count(valueOf(variant.metrics, "instances_visible").value_or(0)),
                       count(valueOf(variant.metrics, "instances").value_or(0)));
}

std::string tailOf(const VariantResult& variant) {
    const Metric* time = variant.metrics.find("frame_ms");
    return time != nullptr && time->p95 ? threeDigits(*time->p95) : "";
}

std::string tableOf(const Run& run, const std::vector<Column>& columns) {
    std::vector<TableColumn> headings{{"variant", true}};
    for (const Column& column : columns) headings.push_back(column.heading);
    std::vector<std::vector<std::string>> rows;
    for (const VariantResult& variant : run.variants) {
        if (variant.status != Status::Ok) continue;
        rows.push_back({variant.name});
        for (const Column& column : columns) rows.back().push_back(column.cell(variant));
    }
    return rows.empty() ? "" : "\n" + formatTable(headings, rows);
}

std::string tablesOf(const Run& run) {
    std::string text = tableOf(run, {metricColumn("draws", "draw_calls", count),
                                     metricColumn("CPU ms", "cpu_ms"),
                                     metricColumn("GPU ms", "gpu_ms"),
                                     {{"frame ms"}, frameTime},
                                     metricColumn("fps", "fps"),
                                     {{"frame time", true}, [&](const VariantResult& v) { return verdictOf(run, v); }},
                                     {{"picture", true}, [&](const VariantResult& v) { return pictureOf(run, v); }}});
    text += otherComparisons(run);
    text += tableOf(run, {{{"instances drawn"}, visibleOf},
                          metricColumn("triangles", "triangles", count),
                          metricColumn("cull ms", "cull_ms"),
                          {{"p95 ms"}, tailOf},
                          metricColumn("upload MB", "upload_mb"),
                          metricColumn("GPU MB", "gpu_memory_mb"),
                          metricColumn("setup ms", "setup_ms")});
    const auto anyHas = [&](const char* metric) {
        return std::ranges::any_of(run.variants,
                                   [&](const VariantResult& v) { return valueOf(v.metrics, metric).has_value(); });
    };
    if (anyHas("flicker") || anyHas("leaf_coverage")) {
        text += tableOf(
            run, {metricColumn("overdraw", "overdraw"), metricColumn("discarded", "discarded", percent),
                  metricColumn("leaf cover", "leaf_coverage", percent),
                  metricColumn("FLIP to ideal", "flip_reference", score), metricColumn("flicker", "flicker", score),
                  metricColumn("shader ops", "shader_instructions", count),
                  metricColumn("samples", "texture_samples", count)});
    }
    if (anyHas("projected_cpu_ms")) {
        text += tableOf(run,
                        {metricColumn("CPU ms with your engine's cost (projected, not measured)", "projected_cpu_ms")});
    }
    return text;
}

std::string timelineOf(const Sustained& run) {
    constexpr std::size_t kMostRows = 10;
    const std::size_t step = (run.seconds.size() + kMostRows - 1) / kMostRows;
    const auto shown = [](std::optional<double> value) { return value ? fmt::format("{:.0f}", *value) : ""; };
    std::vector<std::vector<std::string>> rows;
    for (std::size_t first = 0; first < run.seconds.size(); first += step) {
        const auto span = std::span(run.seconds).subspan(first, std::min(step, run.seconds.size() - first));
        SustainedSecond sum;
        for (const SustainedSecond& second : span) {
            sum = {sum.frames + second.frames, sum.missed + second.missed,
                   sum.meanMs + second.meanMs * static_cast<double>(second.frames),
                   std::max(sum.worstMs, second.worstMs), second.conditions};
        }
        const auto frames = static_cast<double>(sum.frames);
        rows.push_back({fmt::format("{} s", first + span.size()),
                        threeDigits(frames / static_cast<double>(span.size())),
                        frames > 0 ? threeDigits(sum.meanMs / frames) : "", frames > 0 ? threeDigits(sum.worstMs) : "",
                        grouped(sum.missed), shown(sum.conditions.temperatureC), shown(sum.conditions.gpuClockMhz),
                        shown(sum.conditions.thermalStatus)});
    }
    return formatTable(
        {{"until", true}, {"fps"}, {"mean ms"}, {"worst ms"}, {"missed"}, {"°C"}, {"GPU MHz"}, {"thermal status"}},
        rows);
}

std::string sustainedOf(const Run& run) {
    std::string text;
    for (const VariantResult& variant : run.variants) {
        if (!variant.sustained) continue;
        const Sustained& paced = *variant.sustained;
        text +=
            "\n" + wrapped(fmt::format("{} at {} Hz for {} s: {} frames shown, {} missed, {} over the GPU's budget.",
                                       variant.name, paced.refreshHz, paced.seconds.size(), grouped(paced.frames),
                                       grouped(paced.missed), grouped(paced.overBudget)));
        text += timelineOf(paced);
    }
    return text;
}

std::string remarksOf(const Run& run) {
    std::string text;
    for (const std::string& note : run.notes) text += wrapped("Note: " + note, 2);
    std::map<std::string, std::vector<std::string>> variantsByNote;
    for (const VariantResult& variant : run.variants) {
        for (const std::string& note : variant.notes) variantsByNote[note].push_back(variant.name);
        if (variant.status == Status::Skipped)
            text += wrapped(fmt::format("Skipped {}: {}.", variant.name, variant.reason), 2);
    }
    for (const auto& [note, names] : variantsByNote)
        text += wrapped(fmt::format("Note on {}: {}.", join(names, ", "), note), 2);
    for (const Problem& problem : run.problems) {
        text += wrapped(
            fmt::format("{} {}.", problem.code == ExitCode::Undecided ? "UNDECIDED" : "FAILED", problem.text), 2);
    }
    return text.empty() ? "" : "\n" + text;
}

}  // namespace

std::string formatTerminal(const Run& run) {
    const std::string heading = fmt::format("{} on {}: {} launches in {:.1f} s", run.name, titleOf(run.device),
                                            run.effort.launches, run.effort.seconds);
    return printable(wrapped(heading, 2) + "\n" + wrapped(run.summary) + tablesOf(run) + sustainedOf(run) +
                     remarksOf(run));
}

}  // namespace drawbench
