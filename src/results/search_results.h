// What the two searches, `tune` and `capacity`, found.
#pragma once

#include <memory>

#include "base/json.h"
#include "results/metric.h"

namespace drawbench {

struct TuningStep {
    // The variant that has this change and all those before it.
    std::string variant;
    std::string change;
    std::shared_ptr<const Json> patch;
    // How many times as fast it is as the step before; empty if either did not run.
    std::optional<double> speedup;
};

struct TuningResult {
    // Fresh launches confirmed that the tuned variant is faster.
    bool gain = false;
    std::size_t tried = 0;
    std::optional<Estimate> speedup;
    // These two are from viewpoints that the search did not use. A loss of 1 is the quality limit.
    std::optional<Estimate> unseenSpeedup;
    double unseenLoss = 0;
    std::vector<TuningStep> steps;
};

// What keeps a count from being higher.
enum class CapacityBound { Unknown, Cpu, Gpu, Memory, Varyings, Fault, LargestCount, Refusal };
// A refusal has no name, because it is shown in its own words.
inline EnumNames<CapacityBound> namesOf(CapacityBound) {
    return {{CapacityBound::Unknown, ""},
            {CapacityBound::Cpu, "CPU"},
            {CapacityBound::Gpu, "GPU"},
            {CapacityBound::Memory, "memory"},
            {CapacityBound::Varyings, "Mali's limit on varyings"},
            {CapacityBound::Fault, "a fault"},
            {CapacityBound::LargestCount, "the limit on a count"}};
}

struct CapacityLimit {
    CapacityBound bound = CapacityBound::Unknown;
    // For CapacityBound::Refusal, why the device cannot run more.
    std::string refusal;

    std::string text() const { return bound == CapacityBound::Refusal ? refusal : nameOf(bound); }
};

struct CapacityRow {
    std::string variant;
    std::uint64_t count = 0;
    // The upper end of the 95th-percentile frame's interval, as a share of the frame budget.
    std::optional<double> budgetUsed;
    CapacityLimit limit;
    // The arguments of --set that give the scene with this count.
    std::vector<std::string> settings;
    // The instances that are then drawn, in all layers.
    std::optional<double> visible;
};

struct CapacityResult {
    double fps = 0;
    std::string layer;
    std::vector<CapacityRow> variants;
};

}  // namespace drawbench
