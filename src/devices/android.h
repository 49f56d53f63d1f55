#pragma once

#include "devices/adb.h"
#include "devices/worker.h"

namespace drawbench {

struct AndroidOptions {
    bool validate = false;
    // Holds the clocks steady, and keeps a headset awake.
    bool fixedClocks = false;
    int gpuLevel = -1;
    int cpuLevel = -1;
    bool enableCounters = false;
    // The job times frames, so a Quest's compositor is paused for it.
    bool takesTimes = false;
    // Called once if another job holds the device. It may throw, to give up.
    std::function<void()> onBusy = [] {};
};

// Pushes the worker if the device lacks it, and takes the device until the last of these Gpus is destroyed. Their
// workers throw Stopped within seconds of the link being lost.
std::vector<Gpu> androidGpus(const AdbEntry& device, const AndroidOptions& options);

// Removes all that drawbench keeps on the device.
void cleanAndroid(const AdbEntry& device, const AndroidOptions& options);

// Reads the output of `getprop`. The result's `abi` lists every ABI that the device supports, with commas.
AndroidInfo parseProperties(std::string_view listing);

}  // namespace drawbench
