#include "report/device_list.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "report/text_table.h"
#include "results/report_json.h"

namespace drawbench {
namespace {

std::vector<std::string> namesWhereTrue(std::initializer_list<std::pair<bool, const char*>> candidates) {
    std::vector<std::string> names;
    for (const auto& [has, name] : candidates) {
        if (has) names.emplace_back(name);
    }
    return names;
}

std::vector<std::string> measuresOf(const ListedDevice& device) {
    const Capabilities& can = device.info.capabilities;
    return namesWhereTrue({{true, nameOf(MetricId::CpuMs)},
                           {true, nameOf(MetricId::FrameMs)},
                           {true, nameOf(MetricId::Fps)},
                           {can.timestampBits > 0, nameOf(MetricId::GpuMs)},
                           {can.timestampBits > 0, nameOf(MetricId::CullMs)},
                           {can.gpuClock, nameOf(MetricId::GpuClockMhz)},
                           {!device.counter.name.empty(), nameOf(MetricId::BandwidthMb)}});
}

std::string describe(const ListedDevice& listed) {
    const DeviceInfo& device = listed.info;
    const AndroidInfo& host = device.android;
    if (!listed.obstacle.empty())
        return wrapped(fmt::format("{}: {}", host.serial.empty() ? device.name : "adb " + host.serial, listed.obstacle),
                       3);
    const Capabilities& can = device.capabilities;
    std::string text =
        fmt::format("{}: {} ({})\n", host.serial.empty() ? std::to_string(device.index) : "adb " + host.serial,
                    device.name, nameOf(device.type));
    const auto line = [&](const char* label, std::vector<std::string> parts) {
        std::erase(parts, "");
        if (!parts.empty()) text += fmt::format("   {:<10}{}\n", label, join(parts, ", "));
    };
    line("device", {host.model, host.abi, host.release.empty() ? "" : "Android " + host.release,
                    host.preset.empty() ? "" : "preset " + host.preset});
    line("driver", {device.driver, "Vulkan " + device.vulkanVersion, grouped(can.memoryBytes / 1'000'000) + " MB"});
    line("measures", {join(measuresOf(listed), ", "),
                      device.isSoftware() ? "counts, pictures; software timings only" : "counts, pictures"});
    line("counter", {listed.counter.name, listed.counter.obstacle});
    line("offers", namesWhereTrue({{can.multiview, "multiview"},
                                   {can.bcTextures, "BC"},
                                   {can.astcTextures, "ASTC"},
                                   {can.foveation, "foveation"},
                                   {can.compilerStatistics, "compiler statistics"}}));
    return text;
}

}  // namespace

std::string formatDeviceList(const std::vector<ListedDevice>& devices) {
    std::string text;
    for (const ListedDevice& device : devices) text += describe(device);
    return printable(text);
}

std::string formatDeviceListAsJson(const std::vector<ListedDevice>& devices) {
    Json list = Json::array();
    for (const ListedDevice& listed : devices) {
        const auto& [device, obstacle, counter] = listed;
        const Capabilities& can = device.capabilities;
        list.push_back(jsonOf(reportedDevice(device)));
        if (!obstacle.empty()) {
            list.back()["obstacle"] = obstacle;
            continue;
        }
        list.back().update({{"index", device.index},
                            {"measures", measuresOf(listed)},
                            {"memory_mb", can.memoryBytes / 1'000'000},
                            {"timestamp_bits", can.timestampBits},
                            {"timestamp_period_ns", jsonNumber(can.timestampPeriodNs, 6)},
                            {"multiview", can.multiview},
                            {"bc", can.bcTextures},
                            {"astc", can.astcTextures},
                            {"foveation", can.foveation}});
    }
    return prettyJson(list);
}

}  // namespace drawbench
