#pragma once

#include <map>
#include <string>
#include <vector>

#include "shaders/instance.h"

namespace drawbench {

struct PlacementTable {
    // By the `model` column; "" where a row names none.
    std::map<std::string, std::vector<Transform>> rows;
    std::vector<std::string> ignoredColumns;
};

// Comma, semicolon or tab-separated text whose header names x, y and z; docs/scenarios.md lists the other columns.
// Throws an InputError that names the line.
PlacementTable parsePlacementTable(std::string_view text, bool leftHanded);

}  // namespace drawbench
