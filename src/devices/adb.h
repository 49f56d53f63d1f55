// The adb client. It finds its server by its own environment variables.
#pragma once

#include "devices/process.h"

namespace drawbench {

struct AdbEntry {
    std::string serial;
    // "device" when it is ready.
    std::string state;
    std::string model;
};

// Reads the output of `adb devices -l`.
std::vector<AdbEntry> parseAdbDevices(std::string_view listing);

// Why the device cannot be used and what to do about it; empty when it is ready.
std::string obstacleOf(const AdbEntry& device);

// `selector` is a serial or "all"; empty takes ANDROID_SERIAL, else the only device.
std::vector<AdbEntry> selectAdbDevices(const std::vector<AdbEntry>& attached, std::string selector);

// $ADB, else the one on the PATH. Empty when there is none.
Path findAdb();

// Every call throws a DeviceError with adb's own words when it fails.
std::vector<AdbEntry> listAdbDevices();
std::string adbShell(const std::string& serial, const std::string& script);
void adbPush(const std::string& serial, const Path& file, const std::string& target);

// adb's arguments to run these words as one command, with binary streams.
std::vector<std::string> adbExecArguments(const std::string& serial, const std::vector<std::string>& words);

}  // namespace drawbench
