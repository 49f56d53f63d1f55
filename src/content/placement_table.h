// Reads instance transforms from a CSV table.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "shaders/instance.h"

namespace drawbench {

struct PlacementTable {
    // The transforms, keyed by the `model` column; the key is "" where a row names no model.
    std::map<std::string, std::vector<Transform>> rows;
    std::vector<std::string> ignoredColumns;
};

// Parses comma, semicolon or tab-separated text whose header names x, y and z; docs/scenarios.md lists the other
// columns. Throws an InputError that names the line.
PlacementTable parsePlacementTable(std::string_view text, bool leftHanded);

}  // namespace drawbench
