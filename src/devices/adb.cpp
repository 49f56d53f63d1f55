#include "devices/adb.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "protocol/shell.h"

namespace drawbench {
namespace {

std::string runAdb(const std::vector<std::string>& arguments, std::chrono::seconds silence = std::chrono::seconds(30)) {
    const Path adb = findAdb();
    if (adb.empty())
        throw DeviceError(
            "adb was not found; install Android's platform tools (sudo apt install adb), or set ADB to its path");
    const ProgramOutput output = runProgram(adb, arguments, {silence});
    if (output.timedOut)
        throw DeviceError("adb did not answer; check the cable or the network, or try `adb kill-server`");
    if (output.exitCode != 0)
        throw DeviceError(fmt::format("adb failed: {}", trimmed(output.errors.empty() ? output.text : output.errors)));
    return output.text;
}

// A serial can hold spaces, so it ends where a known state begins.
std::optional<AdbEntry> parseEntry(const std::string& line) {
    std::pair<std::size_t, std::string> first{std::string::npos, ""};
    for (const std::string state : {"device", "unauthorized", "offline", "no permissions", "authorizing", "connecting",
                                    "bootloader", "recovery", "rescue", "sideload", "host", "unknown"}) {
        first = std::min(first, {(line + " ").find(" " + state + " "), state});
    }
    if (first.first == std::string::npos) return std::nullopt;
    AdbEntry entry{std::string(trimmed(line.substr(0, first.first))), first.second};
    for (const std::string& field : split(line.substr(first.first), ' ')) {
        if (field.starts_with("model:")) entry.model = field.substr(field.find(':') + 1);
    }
    return entry;
}

}  // namespace

std::vector<AdbEntry> parseAdbDevices(std::string_view listing) {
    std::vector<AdbEntry> devices;
    for (std::string line : split(listing, '\n')) {
        std::ranges::replace_if(line, [](char letter) { return letter == '\t' || letter == '\r'; }, ' ');
        if (line.starts_with("* ")) continue;
        if (const auto entry = parseEntry(line)) devices.push_back(*entry);
    }
    return devices;
}

std::string obstacleOf(const AdbEntry& device) {
    const std::map<std::string, std::string> remedies{
        {"unauthorized", "accept the USB debugging prompt on the device, or inside the headset"},
        {"offline", "plug it in again, or run `adb reconnect offline`"},
        {"no permissions",
         "add a udev rule (sudo apt install android-sdk-platform-tools-common), join the plugdev group, and plug it in "
         "again"},
        {"authorizing", "wait a moment"},
        {"connecting", "wait a moment"}};
    if (device.state == "device")
        return device.serial == "(no serial number)"
                   ? "it has no serial number, so adb cannot address it; connect to it over the network"
                   : "";
    return fmt::format("{}; {}", device.state,
                       remedies.contains(device.state) ? remedies.at(device.state) : "start Android on it");
}

std::vector<AdbEntry> selectAdbDevices(const std::vector<AdbEntry>& attached, std::string selector) {
    if (const char* preferred = std::getenv("ANDROID_SERIAL"); preferred != nullptr && selector.empty())
        selector = preferred;
    if (attached.empty())
        throw DeviceError("adb sees no device; attach one with USB debugging on, or run `adb connect`");
    if (selector == "all" || (selector.empty() && attached.size() == 1)) return attached;
    std::vector<std::string> serials;
    for (const AdbEntry& device : attached) {
        if (device.serial == selector) return {device};
        serials.push_back(device.serial);
    }
    if (selector.empty())
        throw InputError("--adb: several devices are attached; give one of {}, or all", join(serials, ", "));
    throw DeviceError(fmt::format("--adb {}: no such device; attached: {}", selector, join(serials, ", ")));
}

Path findAdb() {
    const char* chosen = std::getenv("ADB");
    return chosen != nullptr && Path(chosen).has_parent_path() ? Path(chosen)
                                                               : findProgram(chosen != nullptr ? chosen : "adb");
}

std::vector<AdbEntry> listAdbDevices() {
    const std::string listing = runAdb({"devices", "-l"});
    logText(trimmed(listing));
    return parseAdbDevices(listing);
}

std::string adbShell(const std::string& serial, const std::string& script) {
    return runAdb({"-s", serial, "shell", "-n", "-T", script});
}

void adbPush(const std::string& serial, const Path& file, const std::string& target) {
    runAdb({"-s", serial, "push", std::filesystem::absolute(file).string(), target}, std::chrono::minutes(2));
}

std::vector<std::string> adbExecArguments(const std::string& serial, const std::vector<std::string>& words) {
    // adb joins its arguments with spaces and escapes nothing.
    std::string command = "exec";
    for (const std::string& word : words) command += " " + shellQuoted(word);
    return {"-s", serial, "shell", "-T", "-e", "none", command};
}

}  // namespace drawbench
