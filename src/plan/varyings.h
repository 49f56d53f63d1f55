#pragma once

#include "protocol/device_info.h"
#include "protocol/plan.h"

namespace drawbench {

// Diagnoses a plan that a device failed on. Returns a message if the plan nears or exceeds the device's limit on the
// varyings of one render pass. This places and culls every instance, so it is slow.
std::optional<std::string> varyingLimitHit(const Plan& plan, const Capabilities& device);

}  // namespace drawbench
