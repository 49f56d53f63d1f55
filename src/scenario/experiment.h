#pragma once

#include "base/json.h"
#include "results/shard.h"
#include "scenario/budget.h"
#include "scenario/claim.h"
#include "scenario/scenario.h"

namespace drawbench {

inline constexpr std::size_t kMaxVariants = 1000;

// The name of the only variant of a scenario that has no `variants` and no `sweep`.
inline constexpr const char* kOnlyVariantName = "default";

struct Variant {
    std::string name;
    // Its value on each axis. An axis is the `variants` key or one swept key.
    std::shared_ptr<const Json> axes;
    // The scenario's keys with every patch applied, without those that belong to the whole run.
    std::shared_ptr<const Json> written;
    // The same keys, with the defaults filled in.
    std::shared_ptr<const Json> resolved;
    Scenario scenario;
    // Variants with equal signatures must show the same picture.
    std::string pictureSignature;
};

// Two variants, by index, that differ along one axis.
struct Pairing {
    std::size_t variant = 0;
    std::size_t baseline = 0;
    std::string axis;
};

// A scenario file, expanded into the product of its axes.
struct Experiment {
    // As the user named it, for messages.
    std::string file;
    std::string name;
    // The file with --set and the defaults applied.
    std::shared_ptr<const Json> document;

    std::vector<Variant> variants;
    // The variant that has the baseline value on every axis.
    std::size_t baseline = 0;
    std::vector<Pairing> pairings;
    // Its variants are combinations that a sweep made, so some may hold keys that the user never meant to join.
    bool sweeps = false;
    std::vector<Budget> budgets;
    std::optional<Claim> claim;
    double margin = 0;
    // `measure.quality`, which is empty for "auto".
    std::optional<bool> scoresQuality;
    // Whether to read the hardware counter of memory traffic.
    bool readsCounter = true;
    // The memory's peak bandwidth, or 0 when the scenario does not state it.
    double peakBytesPerSecond = 0;
    std::vector<std::string> notes;
    // Set when this holds only a share of the variants.
    std::optional<Shards> shards;

    std::optional<std::size_t> indexOf(const std::string& variant) const;
    std::vector<std::string> variantNames() const;
};

// `nameOrFile` is a file, or the bare name of a shipped scenario. `settings` are the KEY=VALUE of --set.
// `devicePreset` is for a scenario that sets no target.
Experiment loadExperiment(const std::string& nameOrFile, const std::vector<std::string>& settings,
                          const std::string& devicePreset = "");

// `file` names the scenario and locates the files that it refers to.
Experiment parseExperiment(std::string_view text, const Path& file, const std::vector<std::string>& settings = {},
                           const std::string& devicePreset = "");

// Throws an InputError when the result is no valid scenario.
Variant patched(const Variant& variant, const Json& patch);

// An experiment of these variants, under their names, which is measured as `source` is. The first is its baseline.
Experiment experimentOf(const Experiment& source, const std::vector<Variant>& variants);

std::vector<std::string> shippedScenarios();

// An empty name stands for the baseline. For an unknown name, throws an InputError that lists the known ones.
std::size_t findVariant(const Experiment& experiment, const std::string& name);

}  // namespace drawbench
