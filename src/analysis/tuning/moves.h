#pragma once

#include <nlohmann/json.hpp>

#include "analysis/prepared.h"

namespace drawbench {

// One change that the tuner may make. A later move with the same subject replaces it.
struct Move {
    std::string subject;
    // In an engine user's terms.
    std::string change;
    Json patch;
    // It gains no time, but may bring the picture nearer to the reference and so leave room for others.
    bool sharpens = false;
    // It is tried first, in case time runs out.
    bool oftenPays = false;
};

// The scenario's own `tune.keys`, then the techniques that could suit this variant.
std::vector<Move> movesFor(const PreparedScenario& scenario, const Variant& variant);

}  // namespace drawbench
