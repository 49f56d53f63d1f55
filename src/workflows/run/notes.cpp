#include "workflows/run/notes.h"

#include <fmt/core.h>

#include "base/text.h"
#include "results/frame_rate.h"

namespace drawbench {
namespace {

// Less than these gets no note. The first is a share, and the others are factors.
constexpr double kNotableDrift = 0.15;
constexpr double kNotableOverrun = 1.25;
constexpr double kNotableCpuMove = 1.25;
constexpr double kNotableGpuMove = 1.05;

// Adds a note if the yardstick's time differed between launches by more than the `notable` factor.
void noteMovedSpeed(const Run& run, Timing yardstick, const char* processor, double notable,
                    std::vector<std::string>& notes) {
    for (const VariantResult& variant : run.variants) {
        const std::vector<double> launches = variant.samplesOf(yardstick).launches;
        if (launches.empty()) continue;
        const auto [fastest, slowest] = std::ranges::minmax(launches);
        if (slowest <= fastest * notable) continue;
        notes.push_back(fmt::format("The {}'s speed moved during the run: its yardstick took from {} to {} ms.",
                                    processor, threeDigits(fastest), threeDigits(slowest)));
        return;
    }
}

void noteMixedLimits(const Run& run, std::vector<std::string>& notes) {
    const auto firstWhere = [&](bool cpuBound) {
        return std::ranges::find_if(run.variants, [&](const VariantResult& variant) {
            return variant.ran() && isCpuBound(variant.metrics) == cpuBound;
        });
    };
    const auto onCpu = firstWhere(true);
    const auto onGpu = firstWhere(false);
    if (onCpu == run.variants.end() || onGpu == run.variants.end()) return;
    notes.push_back(
        fmt::format("The CPU limits {} and the GPU limits {}, so their ratio follows the CPU's speed, which can change "
                    "from one run to the next. The yardstick shows when it has.",
                    onCpu->name, onGpu->name));
}

// The layers that a moving camera draws somewhere, and that shade nothing in any checked frame.
std::vector<std::string> unseenLayers(const Inspection& inspection) {
    std::vector<std::string> unseen;
    if (!inspection.work) return unseen;
    const auto shaded = fragmentsOfLayers(*inspection.work, inspection.frames.size());
    for (const auto& [name, layer] : inspection.layers) {
        if (!layer.placement.empty() && layer.triangles > 0 && !shaded.contains(name)) unseen.push_back(name);
    }
    return unseen;
}

}  // namespace

std::vector<std::string> notesOnVariant(const Evidence& evidence) {
    std::vector<std::string> notes(evidence.planned.notes.begin(), evidence.planned.notes.end());
    if (evidence.inspection.empty)
        notes.emplace_back("the frame shows nothing; check the camera, the count and the material's sides");
    for (const std::string& layer : unseenLayers(evidence.inspection))
        notes.push_back(fmt::format(
            "the layer {} is hidden in every checked frame, so its picture and its fragments' work are not known",
            layer));
    if (const auto fault = timingFault(evidence.samples, Timing::Gpu, evidence.device))
        notes.push_back("no GPU time, because " + *fault);
    if (evidence.inspection.countsSaturated)
        notes.emplace_back("no fragment counts, because some pixel has more layers than this device can count");
    const Target& target = evidence.scenario.target;
    if (const glm::ivec2 size = displaySize(target, evidence.device); size != target.size) {
        notes.push_back(
            fmt::format("scaled down for this software renderer to {:.0f}% of the width and height, {}x{} from {}x{}",
                        target.softwareScale * 100, size.x, size.y, target.size.x, target.size.y));
    }
    return notes;
}

std::vector<std::string> notesOnMeasuring(const Run& run, const Gpu& gpu, double budgetSeconds) {
    const Effort& effort = run.effort;
    std::vector<std::string> notes = gpu.notes;
    const auto noteIf = [&](bool applies, std::string text) {
        if (applies) notes.push_back(std::move(text));
    };
    noteIf(gpu.info.isSoftware(),
           "These are software timings: the CPU stood in for a GPU. Counts and pictures hold for any device at this "
           "target size; times do not.");
    noteIf(gpu.validate, "Validation was on, which inflates every time.");
    noteIf(effort.seconds > budgetSeconds * kNotableOverrun,
           fmt::format("Measuring took longer than --time, because intervals need {} launches.", kLeastLaunches));
    noteIf(std::abs(effort.drift - 1) > kNotableDrift,
           fmt::format("Frame time drifted by {:+.0f}% during the run, which ratios allow for and times do not.",
                       (effort.drift - 1) * 100));
    noteIf(effort.droppedRounds > 0 || effort.coolingSeconds > 0,
           fmt::format("The device was throttled: {} rounds were dropped, and it cooled for {:.0f} s.",
                       effort.droppedRounds, effort.coolingSeconds));
    noteIf(effort.throttledRounds > 0,
           fmt::format(
               "The device would not stay cool, so {} throttled rounds were kept; times are those of a hot device.",
               effort.throttledRounds));
    noteIf(
        effort.coldLaunches > 0,
        fmt::format("The GPU was still getting faster after the warm-up of {} launches, so its times may be too long.",
                    effort.coldLaunches.value_or(0)));
    if (gpu.info.isSoftware()) return notes;
    noteMovedSpeed(run, Timing::CpuYardstick, "CPU", kNotableCpuMove, notes);
    noteMovedSpeed(run, Timing::GpuYardstick, "GPU", kNotableGpuMove, notes);
    noteMixedLimits(run, notes);
    noteIf(std::ranges::any_of(run.variants,
                               [](const VariantResult& variant) {
                                   return variant.ran() && !valueOf(variant.metrics, MetricId::GpuClockMhz);
                               }),
           "This device does not tell its GPU clock, so a variant that ran at a lower clock would look slower.");
    return notes;
}

}  // namespace drawbench
