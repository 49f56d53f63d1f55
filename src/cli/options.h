#pragma once

#include <optional>
#include <string>
#include <vector>

namespace drawbench {

// Each command reads the members that it has options for.
struct Options {
    std::vector<std::string> files;
    std::vector<std::string> settings;
    std::string gpu;
    // A serial, "all", or empty for the only device.
    std::optional<std::string> adb;
    bool fixedClocks = false;
    int gpuLevel = -1;
    int cpuLevel = -1;
    bool validate = false;
    bool json = false;
    std::string out;
    double seconds = 20;
    double coolDownSeconds = 120;
    unsigned sustainSeconds = 0;
    std::string variant;
    std::string view = "shaded";
    unsigned frame = 0;
    std::string capture;
};

// One line on standard error.
void complain(std::string_view message);

}  // namespace drawbench
