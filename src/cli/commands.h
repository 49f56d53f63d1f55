#pragma once

#include "report/report.h"

namespace drawbench {

// Each command reads the members that it has options for.
struct Options {
    std::vector<std::string> files;
    std::vector<std::string> settings;
    std::string gpu;
    bool validate = false;
    bool json = false;
    std::string out;
    double seconds = 20;
    std::string variant;
    std::string view = "shaded";
    unsigned frame = 0;
    std::string capture;
};

ExitCode runCommand(const Options& options);
ExitCode renderCommand(const Options& options);
ExitCode checkCommand(const Options& options);
ExitCode devicesCommand(const Options& options);
ExitCode initCommand(const Options& options);
ExitCode keysCommand(const Options& options);

// One line on standard error.
void complain(std::string_view message);

}  // namespace drawbench
