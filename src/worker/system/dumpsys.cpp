#include "worker/system/dumpsys.h"

#include <cstdlib>
#include <sstream>

namespace drawbench {
namespace {

std::optional<float> numberAfter(const std::string& text, std::string_view key) {
    const std::size_t found = text.find(key);
    if (found == std::string::npos) return std::nullopt;
    const char* start = text.c_str() + found + key.size();
    char* end = nullptr;
    const float value = std::strtof(start, &end);
    return end != start && std::abs(value) < 1e6F ? std::optional(value) : std::nullopt;
}

}  // namespace

void readThermalService(const std::string& text, Conditions& conditions) {
    if (const auto status = numberAfter(text, "Thermal Status: "); status && *status >= 0)
        conditions.thermalStatus = static_cast<int>(*status);
    // The cached section before this one goes stale.
    std::istringstream lines(text.substr(std::min(text.size(), text.find("Current temperatures from HAL:"))));
    constexpr float kGpu = 1;
    constexpr float kSkin = 3;
    std::map<float, std::optional<float>> hottest;
    std::string line;
    std::getline(lines, line);
    while (std::getline(lines, line) && line.contains("Temperature{")) {
        std::optional<float>& known = hottest[numberAfter(line, "mType=").value_or(-1)];
        known = std::max(known, numberAfter(line, "mValue="));
    }
    for (const float type : {kSkin, kGpu}) {
        if (hottest[type]) conditions.temperatureC = hottest[type];
    }
}

void readBatteryService(const std::string& text, Conditions& conditions) {
    if (text.contains("UPDATES STOPPED")) return;
    const auto level = numberAfter(text, "\n  level: ");
    const float scale = numberAfter(text, "\n  scale: ").value_or(100);
    if (level && scale >= 1) conditions.batteryPercent = *level * 100 / scale;
    if (const auto tenths = numberAfter(text, "\n  temperature: ")) conditions.batteryC = *tenths / 10;
}

}  // namespace drawbench
