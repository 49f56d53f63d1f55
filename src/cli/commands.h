#pragma once

#include "cli/options.h"
#include "report/report.h"

namespace drawbench {

ExitCode runCommand(const Options& options);
ExitCode renderCommand(const Options& options);
ExitCode checkCommand(const Options& options);
ExitCode devicesCommand(const Options& options);
ExitCode cleanCommand(const Options& options);
ExitCode initCommand(const Options& options);
ExitCode keysCommand(const Options& options);

}  // namespace drawbench
