// The commands that look after devices: devices and clean.
#include <future>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/device_jobs.h"
#include "devices/local.h"
#include "inspect/multiview_check.h"
#include "report/device_list.h"

namespace drawbench {
namespace {

// Lists the GPUs that `reach` gives. If they cannot be reached, it lists `known` with the reason.
std::vector<ListedDevice> examine(const DeviceInfo& known, const std::function<std::vector<Gpu>()>& reach) {
    try {
        std::vector<ListedDevice> listed;
        for (Gpu& gpu : reach()) {
            checkMultiview(gpu);
            listed.push_back(
                {gpu.info, "", gpu.info.capabilities.mayCountTraffic ? Worker(gpu).openCounter() : CounterInfo{}});
        }
        return listed;
    } catch (const std::runtime_error& error) {
        return {{known, error.what()}};
    }
}

}  // namespace

ExitCode devicesCommand(const Options& options) {
    std::vector<std::future<std::vector<ListedDevice>>> searches;
    searches.push_back(std::async(std::launch::async, [] {
        return examine({.name = "this machine"}, [] { return localGpus(programFolder(), false); });
    }));
    try {
        for (const AdbEntry& device : findAdb().empty() ? std::vector<AdbEntry>() : listAdbDevices()) {
            searches.push_back(std::async(std::launch::async, [device] {
                const AndroidOptions withoutWaiting{.onBusy = [] { throw DeviceError("in use by another job"); }};
                return examine({.android = {device.serial, device.model}},
                               [&] { return androidGpus(device, withoutWaiting); });
            }));
        }
    } catch (const DeviceError& error) {
        tellUser(error.what());
    }
    std::vector<ListedDevice> devices;
    for (auto& search : searches) std::ranges::copy(search.get(), std::back_inserter(devices));
    printResult(options.json ? formatDeviceListAsJson(devices) : formatDeviceList(devices));
    return std::ranges::count(devices, "", &ListedDevice::obstacle) > 0 ? ExitCode::Done : ExitCode::RunFailed;
}

ExitCode cleanCommand(const Options& options) {
    ExitCode code = ExitCode::Done;
    for (const AdbEntry& device : selectAdbDevices(listAdbDevices(), options.adb.value_or(""))) {
        try {
            cleanAndroid(device, androidOptions(options, device.serial));
        } catch (const DeviceError& error) {
            tellUser(fmt::format("{}: {}", device.serial, error.what()));
            code = ExitCode::RunFailed;
        }
    }
    return code;
}

}  // namespace drawbench
