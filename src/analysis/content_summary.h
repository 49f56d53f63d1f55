#pragma once

#include "analysis/prepared.h"

namespace drawbench {

// What `check` prints: each variant's instances and triangles before culling, and the notes on its files.
std::string describeContent(const PreparedScenario& scenario);

}  // namespace drawbench
