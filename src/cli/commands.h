// One function for each command. They throw an InputError for bad input, and other exceptions when a device fails.
#pragma once

#include "cli/messages.h"
#include "cli/options.h"
#include "results/problem.h"

namespace drawbench {

ExitCode runCommand(const Options& options);
ExitCode reproduceCommand(const Options& options);
ExitCode tuneCommand(const Options& options);
ExitCode capacityCommand(const Options& options);
ExitCode compareCommand(const Options& options);
ExitCode reportCommand(const Options& options);
ExitCode exportCommand(const Options& options);
ExitCode renderCommand(const Options& options);
ExitCode checkCommand(const Options& options);
ExitCode devicesCommand(const Options& options);
ExitCode cleanCommand(const Options& options);
ExitCode initCommand(const Options& options);
ExitCode keysCommand(const Options& options);

}  // namespace drawbench
