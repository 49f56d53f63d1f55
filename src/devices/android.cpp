#include "devices/android.h"

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "devices/process_link.h"

namespace drawbench {
namespace {

constexpr const char* kFolder = "/data/local/tmp/drawbench";

// Narrows the device's ABIs to the first that has a worker.
Path findWorker(AndroidInfo& device) {
    const char* chosen = std::getenv("DRAWBENCH_WORKERS");
    const Path folder = chosen != nullptr ? Path(chosen) : programFolder().parent_path() / DRAWBENCH_ANDROID_WORKERS;
    const std::vector<std::string> abis = split(device.abi, ',');
    for (const std::string& abi : abis) {
        Path worker = folder / Path(abi).filename() / "drawbench-worker";
        if (!exists(worker)) continue;
        device.abi = abi;
        return worker;
    }
    if (!device.abi.contains("64"))
        throw DeviceError(fmt::format("the worker needs a 64-bit device, and this one is {}", device.abi));
    throw DeviceError(fmt::format(
        "there is no {} worker in {}; in drawbench's source folder, run: scripts/build-android PATH_TO_NDK{}", abis[0],
        folder.string(), abis[0] == "arm64-v8a" ? "" : " " + abis[0]));
}

// The worker on one device. Its name holds its hash, so it is pushed only when it has changed.
struct Installation {
    explicit Installation(const AdbEntry& device) {
        if (const std::string obstacle = obstacleOf(device); !obstacle.empty()) throw DeviceError(obstacle);
        const std::string listing = adbShell(
            device.serial,
            fmt::format("getprop 2>/dev/null; echo \"[machine]: [$(uname -m)]\"; mkdir -p {0} && ls {0}", kFolder));
        info = parseProperties(listing);
        info.serial = device.serial;
        logLine("{}: {}, Android {}, {}", info.serial, info.model, info.release, info.abi);
        const Path file = findWorker(info);
        const std::string name =
            fmt::format("worker-{:016x}", hashOf(at(file.string(), [&] { return readFile(file); })));
        worker = fmt::format("{}/{}", kFolder, name);
        if (listing.contains(name)) return;
        // Another job may be pushing too, and a cut link must not leave half a worker.
        const std::string part = fmt::format("{}/part-{:08x}", kFolder, std::random_device()());
        adbPush(device.serial, file, part);
        adbShell(device.serial, fmt::format("chmod 755 {0} && mv {0} {1}", part, worker));
    }

    std::vector<std::string> arguments(const char* mode) const {
        return adbExecArguments(info.serial, {worker, mode, kFolder});
    }

    AndroidInfo info;
    std::string worker;
};

DeviceSettings settingsFor(const AndroidInfo& device, const AndroidOptions& options) {
    constexpr int kSteadyLevel = 3;
    if (device.preset.empty())
        return {.fixedPerformance = options.fixedClocks, .enableCounters = options.enableCounters};
    const auto level = [&](int chosen) { return chosen < 0 && options.fixedClocks ? kSteadyLevel : chosen; };
    return {.keepAwake = options.fixedClocks || options.gpuLevel >= 0 || options.cpuLevel >= 0,
            .gpuLevel = level(options.gpuLevel),
            .cpuLevel = level(options.cpuLevel),
            .enableCounters = options.enableCounters,
            .pausesCompositor = options.takesTimes};
}

// Holds a device for one job, through a process on it that locks out other jobs and restores its settings. The
// heartbeat to that process also tells a lost link from a slow frame.
class DeviceLease {
public:
    DeviceLease(const AdbEntry& device, const AndroidOptions& options)
        : installation_(device),
          hold_{settingsFor(installation_.info, options)},
          lockProcess_(spawnWorker(findAdb(), installation_.arguments("--lock-device"), {std::chrono::seconds(6)})) {
        Held held = askDeviceLock(*lockProcess_, hold_);
        if (!held.acquired) options.onBusy();
        for (; !held.acquired; held = askDeviceLock(*lockProcess_, hold_))
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        for (const std::string& command : held.refused)
            notes_.push_back(fmt::format("The device refused `{}`.", command));
        if (installation_.info.preset.empty() && (options.gpuLevel >= 0 || options.cpuLevel >= 0))
            notes_.emplace_back("GPU and CPU levels are a Quest's, and were not set.");
        heartbeat_ = std::thread([this] {
            std::unique_lock lock(mutex_);
            while (!leaving_.wait_for(lock, std::chrono::seconds(1), [this] { return left_; })) exchange(hold_);
        });
    }

    DeviceLease(const DeviceLease&) = delete;
    DeviceLease& operator=(const DeviceLease&) = delete;

    ~DeviceLease() {
        {
            const std::scoped_lock lock(mutex_);
            left_ = true;
            exchange(Release{});
        }
        leaving_.notify_one();
        heartbeat_.join();
    }

    const AndroidInfo& info() const { return installation_.info; }
    const std::vector<std::string>& notes() const { return notes_; }

    std::unique_ptr<WorkerLink> connect() {
        return spawnWorker(findAdb(), installation_.arguments("--serve"),
                           {.abandoned = [this] { return lost_.load(); }}, [this] {
                               const std::scoped_lock lock(mutex_);
                               exchange(hold_);
                               if (lost_) throw Stopped("the link to the device was lost");
                           });
    }

private:
    void exchange(const Request& request) noexcept {
        try {
            if (!lost_) askDeviceLock(*lockProcess_, request);
        } catch (...) {
            lost_ = true;
        }
    }

    Installation installation_;
    Hold hold_;
    std::unique_ptr<WorkerLink> lockProcess_;
    std::vector<std::string> notes_;
    std::mutex mutex_;
    std::condition_variable leaving_;
    bool left_ = false;
    std::atomic<bool> lost_ = false;
    std::thread heartbeat_;
};

}  // namespace

std::vector<Gpu> androidGpus(const AdbEntry& device, const AndroidOptions& options) {
    const auto lease = std::make_shared<DeviceLease>(device, options);
    std::vector<Gpu> gpus = gpusBehind([lease] { return lease->connect(); }, options.validate);
    for (Gpu& gpu : gpus) {
        gpu.info.android = lease->info();
        gpu.notes = lease->notes();
    }
    return gpus;
}

void cleanAndroid(const AdbEntry& device, const AndroidOptions& options) {
    // Taking the device waits for other jobs, and undoes what a killed one left changed.
    const DeviceLease lease(device, options);
    adbShell(device.serial, fmt::format("rm -rf {}", kFolder));
}

AndroidInfo parseProperties(std::string_view listing) {
    std::map<std::string, std::string> values;
    for (const std::string& untrimmed : split(listing, '\n')) {
        const std::string line(trimmed(untrimmed));
        const std::size_t middle = line.find("]: [");
        if (line.starts_with('[') && line.ends_with(']') && middle != std::string::npos)
            values[line.substr(1, middle - 1)] = line.substr(middle + 4, line.size() - middle - 5);
    }
    AndroidInfo info{.model = values["ro.product.model"],
                     .abi = values["ro.product.cpu.abilist"],
                     .release = values["ro.build.version.release"]};
    if (info.abi.empty()) info.abi = values["machine"] == "aarch64" ? "arm64-v8a" : values["machine"];
    const std::map<std::string, std::string> quests{
        {"hollywood", "quest2"}, {"seacliff", "quest2"}, {"eureka", "quest3"}, {"panther", "quest3"}};
    if (const auto quest = quests.find(values["ro.product.device"]); quest != quests.end()) info.preset = quest->second;
    return info;
}

}  // namespace drawbench
