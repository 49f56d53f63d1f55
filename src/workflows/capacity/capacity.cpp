#include "workflows/capacity/capacity.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "inspect/inspection.h"
#include "results/frame_rate.h"
#include "workflows/capacity/count_search.h"

namespace drawbench {
namespace {

// The share of --time that each confirmation of a count gets, and the final run too.
constexpr double kShareOfTime = 0.25;

// The grid or scatter that has the most instances, or else the first layer.
std::string fullestLayer(const Scenario& scenario) {
    const auto count = [](const Layer& layer) {
        const auto* recipe = std::get_if<Recipe>(&layer.placement);
        return recipe != nullptr && !layer.level ? std::optional(recipe->count) : std::nullopt;
    };
    return scenario.layers.empty() ? "" : std::ranges::max_element(scenario.layers, {}, count)->name;
}

void addProblems(const std::string& variant, const FoundCount& found, std::vector<Problem>& problems) {
    if (found.tooNoisy) {
        problems.push_back({ExitCode::Undecided,
                            variant + ": its times are too noisy to bound, so the count is too low; raise --time",
                            variant});
    }
    if (!found.fault.empty()) problems.push_back({ExitCode::RunFailed, variant + ": " + found.fault, variant});
}

// Any number of instances would fit if the camera saw none of them.
void requireSomethingToSee(const Gpu& gpu, const PreparedScenario& scenario, const Variant& variant,
                           const std::string& layer) {
    // A few instances might all fall outside the view by chance.
    constexpr uint kLeastCount = 256;
    const auto isEmptyWith = [&](uint count) {
        return showsNothing(
            gpu,
            scenario.plan(patched(variant, patchForCount(scenario, variant, layer, count)).scenario, View::Shaded));
    };
    const uint written = std::max(1U, recipeOf(variant, layer).count);
    if (isEmptyWith(written) && isEmptyWith(std::max(written, kLeastCount)))
        throw InputError("{}: the frames of {} show nothing, so any count would fit; check the camera",
                         scenario.experiment().file, variant.name);
}

// Adds what the final run measured at the row's count.
void completeRow(CapacityRow& row, VariantResult& variant) {
    // With no instances, the notes would only say that the frame is empty.
    if (row.count == 0) variant.notes.clear();
    row.visible = valueOf(variant.metrics, MetricId::InstancesVisible);
    if (row.limit.bound == CapacityBound::Unknown && variant.ran())
        row.limit.bound = isCpuBound(variant.metrics) ? CapacityBound::Cpu : CapacityBound::Gpu;
}

// A count says nothing unless its instances were drawn.
void addUndecided(const CapacityResult& capacity, Run& run) {
    const auto wasRefused = [](const CapacityRow& row) {
        return row.count == 0 &&
               (row.limit.bound == CapacityBound::Refusal || row.limit.bound == CapacityBound::Memory);
    };
    if (std::ranges::all_of(capacity.variants, wasRefused))
        run.problems.push_back({ExitCode::Undecided, "no variant could be drawn, so nothing was measured"});
    for (std::size_t index = 0; index < capacity.variants.size(); ++index) {
        const VariantResult& variant = run.variants[index];
        if (capacity.variants[index].count > 0 && variant.ran() && variant.picture.empty)
            run.problems.push_back({ExitCode::Undecided, variant.name + ": its frames show nothing", variant.name});
    }
}

std::string summaryOf(const CapacityResult& capacity) {
    const CapacityRow& best = *std::ranges::max_element(capacity.variants, {}, &CapacityRow::count);
    if (best.count == 0) return fmt::format("No variant holds {} fps with any {}.", capacity.fps, capacity.layer);
    return fmt::format("{} holds {} fps with a count of {} in {}; it is bound by {}.", best.variant, capacity.fps,
                       grouped(best.count), capacity.layer, best.limit.text());
}

}  // namespace

Run findCapacity(const Gpu& gpu, const PreparedScenario& scenario, const CapacityGoal& goal, const RunOptions& options,
                 PictureFiles& files) {
    const Experiment& experiment = scenario.experiment();
    CapacityResult capacity{
        goal.fps, goal.layer.empty() ? fullestLayer(experiment.variants[experiment.baseline].scenario) : goal.layer};
    // A wrong layer is reported now, and not after minutes of searching.
    for (const Variant& variant : experiment.variants) recipeOf(variant, capacity.layer);
    if (scenario.planned(experiment.baseline) != nullptr)
        requireSomethingToSee(gpu, scenario, experiment.variants[experiment.baseline], capacity.layer);
    RunOptions brief = options;
    brief.seconds *= kShareOfTime;

    std::vector<Variant> filled;
    std::vector<Problem> problems;
    std::optional<Failure> stop;
    for (const Variant& variant : experiment.variants) {
        FoundCount found;
        try {
            found = searchCount(gpu, scenario, variant, capacity.layer, goal.fps, brief);
        } catch (const Stopped& stopped) {
            if (filled.empty()) throw;
            stop = stopped.failure();
            break;
        }
        addProblems(variant.name, found, problems);
        const Json patch = patchForCount(scenario, variant, capacity.layer, found.count);
        filled.push_back(patched(variant, patch));
        CapacityRow row{variant.name, static_cast<std::uint64_t>(found.count), found.budgetUsed, found.limit};
        for (const auto& [key, value] : patch.items()) row.settings.push_back(key + "=" + plainText(value));
        capacity.variants.push_back(std::move(row));
    }

    Experiment atCapacity = experimentOf(experiment, filled);
    // The variants draw different counts, so their ratios would say nothing.
    atCapacity.pairings.clear();
    atCapacity.scoresQuality = false;
    Run run = runScenario(gpu, PreparedScenario(atCapacity, gpu.info), brief, files);
    std::ranges::copy(problems, std::back_inserter(run.problems));
    if (stop && !run.effort.partial)
        run.problems.push_back({ExitCode::RunFailed, "the search is partial: " + stop->message});
    for (std::size_t index = 0; index < filled.size(); ++index)
        completeRow(capacity.variants[index], run.variants[index]);
    addUndecided(capacity, run);
    run.summary = summaryOf(capacity);
    run.capacity = std::move(capacity);
    return run;
}

}  // namespace drawbench
