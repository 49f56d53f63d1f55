// Counts memory traffic on Adreno through KGSL, its kernel driver.
#pragma once

#include <functional>

#include "worker/counters/counter.h"

namespace drawbench {

// An ioctl on Adreno's kernel driver. Returns errno, or 0.
using KgslCall = std::function<int(unsigned request, void* argument)>;

// `model` is the Adreno's number, such as 650.
std::unique_ptr<Counter> openKgsl(int model, KgslCall call);

}  // namespace drawbench
