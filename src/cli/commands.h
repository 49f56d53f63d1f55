#pragma once

#include "cli/options.h"
#include "report/report.h"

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

struct GateOptions;
GateOptions gateOptions(const Options& options, double defaultMargin);

}  // namespace drawbench
