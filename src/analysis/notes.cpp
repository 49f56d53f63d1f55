#include "analysis/notes.h"

#include <fmt/core.h>

namespace drawbench {

std::vector<std::string> notesOnVariant(const Evidence& evidence) {
    std::vector<std::string> notes(evidence.planned.notes.begin(), evidence.planned.notes.end());
    if (evidence.inspection.empty)
        notes.emplace_back("the frame shows nothing; check the camera, the count and the material's sides");
    if (const auto fault = timingFault(evidence.samples, Timing::Gpu, evidence.device))
        notes.push_back("no GPU time, because " + *fault);
    const Target& target = evidence.scenario.target;
    if (const glm::ivec2 size = displaySize(target, evidence.device); size != target.size) {
        notes.push_back(
            fmt::format("scaled down for this software renderer to {:.0f}% of the width and height, {}x{} from {}x{}",
                        target.softwareScale * 100, size.x, size.y, target.size.x, target.size.y));
    }
    return notes;
}

std::vector<std::string> notesOnMeasuring(const Run& run, const Gpu& gpu, double budgetSeconds) {
    constexpr double kNotableDrift = 0.15;
    const Effort& effort = run.effort;
    std::vector<std::string> notes = gpu.notes;
    const auto noteIf = [&](bool applies, std::string text) {
        if (applies) notes.push_back(std::move(text));
    };
    noteIf(gpu.info.isSoftware(),
           "These are software timings: the CPU stood in for a GPU. Counts and pictures hold for any device at this "
           "target size; times do not.");
    noteIf(gpu.validate, "Validation was on, which inflates every time.");
    noteIf(effort.seconds > budgetSeconds * 1.25,
           fmt::format("Measuring took longer than --time, because intervals need {} launches.", kLeastLaunches));
    noteIf(std::abs(run.drift - 1) > kNotableDrift,
           fmt::format("Frame time drifted by {:+.0f}% during the run, which ratios allow for and times do not.",
                       (run.drift - 1) * 100));
    noteIf(effort.droppedRounds > 0 || effort.coolingSeconds > 0,
           fmt::format("The device was throttled: {} rounds were dropped, and it cooled for {:.0f} s.",
                       effort.droppedRounds, effort.coolingSeconds));
    noteIf(effort.throttledRounds > 0,
           fmt::format(
               "The device would not stay cool, so {} throttled rounds were kept; times are those of a hot device.",
               effort.throttledRounds));
    return notes;
}

}  // namespace drawbench
