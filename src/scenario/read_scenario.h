#pragma once

#include "base/json.h"
#include "scenario/scenario.h"

namespace drawbench {

// `resolved` is valid and has its defaults. Throws an InputError where keys contradict each other.
Scenario readScenario(const Json& resolved, const Path& folder);

// A `mesh` string: cube, quad or a file.
MeshSource meshNamed(const std::string& name, const Path& folder, const std::string& key);

}  // namespace drawbench
