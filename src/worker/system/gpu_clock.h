#pragma once

#include <filesystem>
#include <functional>

#include "worker/gpu/adapter.h"

namespace drawbench {

// Gives the GPU's clock in MHz, or nothing while the GPU is powered down. It is cheap enough to call after every block.
using GpuClock = std::function<std::optional<float>()>;

// Null where the system does not report the GPU's clock.
GpuClock findGpuClock(const Adapter& adapter, const std::filesystem::path& sysfs = "/sys");

}  // namespace drawbench
