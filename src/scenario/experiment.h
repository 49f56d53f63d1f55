#pragma once

#include "base/json.h"
#include "scenario/claim.h"
#include "scenario/scenario.h"

namespace drawbench {

inline constexpr std::size_t kMaxVariants = 1000;

struct Variant {
    std::string name;
    // Axis name to value.
    std::shared_ptr<const Json> axes;
    // With every patch, and no key that belongs to the whole run.
    std::shared_ptr<const Json> written;
    // The same with the defaults.
    std::shared_ptr<const Json> resolved;
    Scenario scenario;
    std::string pictureSignature;
};

// Two variants, by index, that differ along one axis.
struct Pairing {
    std::size_t variant = 0;
    std::size_t baseline = 0;
    std::string axis;
};

struct Budget {
    std::string metric;
    // "value", "p95" or "p99".
    std::string statistic;
    double limit = 0;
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
    std::vector<Budget> budgets;
    std::optional<Claim> claim;
    double margin = 0;
    // Empty for "auto".
    std::optional<bool> scoresQuality;
    bool readsCounter = true;
    // 0 when it is not stated.
    double peakBytesPerSecond = 0;
    std::vector<std::string> notes;
    // "I/N" when this is only a shard.
    std::string shard;
    std::size_t variantsInAllShards = 0;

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

// No name is the baseline. Throws an InputError that lists the names.
std::size_t findVariant(const Experiment& experiment, const std::string& name);

}  // namespace drawbench
