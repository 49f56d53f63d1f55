// Opens the devices that --gpu and --adb choose, and runs a command's work on each.
#pragma once

#include "cli/options.h"
#include "devices/android.h"
#include "scenario/experiment.h"

namespace drawbench {

// One device, and the command's scenarios as they apply to it.
struct DeviceJob {
    Gpu gpu;
    std::vector<Experiment> experiments;
    // Its index among the devices that were chosen, and whether it is the only one.
    std::size_t deviceIndex = 0;
    bool alone = true;
};

struct DeviceFailure {
    std::size_t deviceIndex = 0;
    DeviceInfo device;
    std::string message;
};

std::vector<Experiment> loadExperiments(const Options& options, const std::string& devicePreset = "");

AndroidOptions androidOptions(const Options& options, const std::string& serial);

// Does the work on every device that --gpu and --adb choose, in parallel. Bad input is thrown, and so is the failure
// of the only device. The failure of one among several is printed and returned, so that the others go on.
std::vector<DeviceFailure> onEachDevice(const Options& options, const std::function<void(DeviceJob&)>& work);

}  // namespace drawbench
