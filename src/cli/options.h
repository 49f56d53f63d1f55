#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/gate.h"
#include "plan/planner.h"

namespace drawbench {

// The command line, parsed. main.cpp describes each option, and a command reads only the members that it has options
// for.
struct Options {
    std::vector<std::string> files;
    std::vector<std::string> settings;
    std::string gpu;
    // Set when --adb is given: a serial, "all", or an empty text for the only device.
    std::optional<std::string> adb;
    bool fixedClocks = false;
    int gpuLevel = -1;
    int cpuLevel = -1;
    bool enableCounters = false;
    // Set by the commands that time frames.
    bool takesTimes = false;
    bool validate = false;
    bool json = false;
    bool verbose = false;
    std::string out;
    // Each command has its own default.
    std::optional<double> seconds;
    double coolDownSeconds = 120;
    unsigned sustainSeconds = 0;
    std::string variant;
    View view = View::Shaded;
    unsigned frame = 0;
    std::string capture;
    bool diagnose = false;
    std::string shard;
    std::string against;
    std::string format;
    GateOptions gate;
    // It replaces the gate's margin, whose default depends on the command.
    std::optional<double> margin;
    double mostFlip = 0.01;
    std::string match;
    double fps = 0;
    std::string layer;
};

}  // namespace drawbench
