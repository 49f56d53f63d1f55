// `check`: what can be said about a scenario with no GPU.
#pragma once

#include "plan/prepared_scenario.h"
#include "results/check_result.h"

namespace drawbench {

// Preparing the scenario has checked its files and shaders. Throws an InputError for a mistake in its `tune.keys`.
CheckResult checkScenario(const PreparedScenario& scenario);

}  // namespace drawbench
