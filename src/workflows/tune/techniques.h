// The changes that `tune` may make to a scenario.
#pragma once

#include <nlohmann/json.hpp>

#include "plan/prepared_scenario.h"

namespace drawbench {

struct Change {
    // What it changes. Changes with the same subject are alternatives, so a later one replaces an earlier one.
    std::string subject;
    // What it does, in an engine user's terms.
    std::string description;
    Json patch;
    // It gains no time, but may bring the picture nearer to the reference and so leave room for others.
    bool sharpens = false;
    // It is tried first, in case time runs out.
    bool oftenPays = false;
};

// The scenario's own `tune.keys`, and then the techniques that could suit this variant.
std::vector<Change> changesFor(const PreparedScenario& scenario, const Variant& variant);

}  // namespace drawbench
