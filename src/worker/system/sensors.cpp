#include "worker/system/sensors.h"

#include <fstream>

#include "worker/system/dumpsys.h"
#include "worker/system/shell.h"

namespace drawbench {
namespace {

constexpr std::string_view kAdreno = "/sys/class/kgsl/kgsl-3d0";

std::optional<float> numberIn(const std::filesystem::path& file, double perUnit) {
    double value = 0;
    return std::ifstream(file) >> value && value > 0 ? std::optional(static_cast<float>(value / perUnit))
                                                     : std::nullopt;
}

// In hertz. Mali's driver goes through the kernel's devfreq.
std::filesystem::path findClockFile() {
    std::filesystem::path adreno = std::filesystem::path(kAdreno) / "gpuclk";
    if (numberIn(adreno, 1)) return adreno;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/sys/class/devfreq", ignored)) {
        if (entry.path().extension() == ".mali" || entry.path().extension() == ".gpu") return entry.path() / "cur_freq";
    }
    return {};
}

}  // namespace

Sensors::Sensors(bool android) : android_(android), clockFile_(findClockFile()) {}

std::optional<float> Sensors::gpuClockMhz() const {
    return clockFile_.empty() ? std::nullopt : numberIn(clockFile_, 1e6);
}

Conditions Sensors::read() const {
    Conditions conditions{gpuClockMhz()};
    if (android_) {
        const std::string text = runShell("dumpsys thermalservice; dumpsys battery; true").value_or("");
        readThermalService(text, conditions);
        readBatteryService(text, conditions);
    }
    if (const auto own = numberIn(std::filesystem::path(kAdreno) / "temp", 1000)) conditions.temperatureC = own;
    return conditions;
}

}  // namespace drawbench
