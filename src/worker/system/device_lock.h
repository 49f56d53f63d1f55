// The device lock is a worker process that draws nothing. It lives on an Android device for one job, keeps other jobs
// off, and puts the device's settings back when the host leaves, however it leaves.
#pragma once

#include <filesystem>

#include "protocol/channel.h"

namespace drawbench {

// Returns the process's exit code.
int serveDeviceLock(Transport& streams, const std::filesystem::path& folder);

// Ends this process as soon as the process that holds the device lock has gone.
void exitWithDeviceLock(const std::filesystem::path& folder);

}  // namespace drawbench
