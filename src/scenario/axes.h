#pragma once

#include <nlohmann/json.hpp>

#include "base/json.h"

namespace drawbench {

struct AxisValue {
    // Its part of a variant's name.
    std::string label;
    Json value;
    // Dotted keys and their values.
    Json patch;
    // Where the file says so, for messages.
    std::string place;
};

struct Axis {
    std::string name;
    std::vector<AxisValue> values;
    std::size_t baseline = 0;
};

// `variants` first, then each key of `sweep`: the order in which their patches apply.
std::vector<Axis> readAxes(const Json& document);

}  // namespace drawbench
