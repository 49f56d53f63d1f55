#pragma once

#include "devices/process.h"
#include "devices/worker.h"

namespace drawbench {

// Starts a program that speaks the protocol on its standard streams. `onFault` runs before a DeviceError is thrown, and
// may throw a better one.
std::unique_ptr<WorkerLink> spawnWorker(
    const Path& program, const std::vector<std::string>& arguments, Patience patience = {},
    std::function<void()> onFault = [] {});

}  // namespace drawbench
