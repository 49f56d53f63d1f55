#pragma once

#include "protocol/device_info.h"
#include "protocol/plan.h"

namespace drawbench {

// The GPU memory that a plan needs, near enough to decide what can be loaded together. Throws TooLarge, with the
// size, when it cannot fit: Android kills a process that asks for too much, and does not refuse it.
std::uint64_t estimateMemory(const Plan& plan, const Capabilities& device);

// The bytes of GPU memory that one worker may use.
std::uint64_t usableMemory(const Capabilities& device);

}  // namespace drawbench
