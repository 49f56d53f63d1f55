// Estimates how much of each model is in view along the camera's path, so that the host can choose the frames to check.
// It depends only on where the camera and the instances are, and not on how they are drawn.
#pragma once

#include "protocol/messages.h"

namespace drawbench {

// `stores` has the instances of each of the plan's groups.
Surveyed survey(const Plan& plan, std::span<const std::shared_ptr<const InstanceStore>> stores, const Survey& request);

}  // namespace drawbench
