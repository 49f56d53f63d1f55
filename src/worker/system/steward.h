// A steward is a worker process that draws nothing. It lives on an Android device for one job, keeps other jobs off,
// and puts the device's settings back when the host leaves, however it leaves.
#pragma once

#include <filesystem>

#include "protocol/channel.h"

namespace drawbench {

// Returns the process's exit code.
int serveAsSteward(Transport& streams, const std::filesystem::path& folder);

// Ends this process as soon as the steward has gone.
void exitWithSteward(const std::filesystem::path& folder);

}  // namespace drawbench
