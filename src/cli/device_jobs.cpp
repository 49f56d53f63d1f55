#include "cli/device_jobs.h"

#include <future>

#include "base/error.h"
#include "base/log.h"
#include "cli/messages.h"
#include "devices/local.h"
#include "inspect/multiview_check.h"
#include "plan/prepared_scenario.h"
#include "scenario/shard.h"

namespace drawbench {
namespace {

DeviceJob open(const Options& options, const AdbEntry* device, const std::vector<Experiment>& experiments) {
    const LoggedStep step("opening {}", device != nullptr ? device->serial : "this machine's GPU");
    DeviceJob job{chooseGpu(device != nullptr ? androidGpus(*device, androidOptions(options, device->serial))
                                              : localGpus(programFolder(), options.validate),
                            options.gpu),
                  experiments};
    if (const std::string& preset = job.gpu.info.android.preset; !preset.empty())
        job.experiments = loadExperiments(options, preset);
    if (std::ranges::any_of(job.experiments, usesMultiview)) checkMultiview(job.gpu);
    return job;
}

// Runs an action on a device. If that fails and the scenario's files are wrong too, the files' fault is the one thrown.
template <class Action>
auto filesFirst(const std::vector<Experiment>& experiments, const Action& action) {
    try {
        return action();
    } catch (const DeviceError&) {
        for (const Experiment& experiment : experiments) {
            [[maybe_unused]] const PreparedScenario checked(experiment, idealDevice());
        }
        throw;
    }
}

}  // namespace

std::vector<Experiment> loadExperiments(const Options& options, const std::string& devicePreset) {
    std::vector<Experiment> experiments;
    experiments.reserve(options.files.size());
    for (const std::string& file : options.files)
        experiments.push_back(loadExperiment(file, options.settings, devicePreset));
    return options.shard.empty() ? experiments : shardOf(std::move(experiments), options.shard);
}

AndroidOptions androidOptions(const Options& options, const std::string& serial) {
    return {.validate = options.validate,
            .fixedClocks = options.fixedClocks,
            .gpuLevel = options.gpuLevel,
            .cpuLevel = options.cpuLevel,
            .enableCounters = options.enableCounters,
            .takesTimes = options.takesTimes,
            .onBusy = [serial] { tellUser(serial + ": waiting for another job to finish"); }};
}

std::vector<DeviceFailure> onEachDevice(const Options& options, const std::function<void(DeviceJob&)>& work) {
    const std::vector<Experiment> experiments = loadExperiments(options);
    if (!options.adb) {
        DeviceJob job = filesFirst(experiments, [&] { return open(options, nullptr, experiments); });
        work(job);
        return {};
    }
    const auto devices = filesFirst(experiments, [&] { return selectAdbDevices(listAdbDevices(), *options.adb); });
    std::vector<std::future<void>> running;
    running.reserve(devices.size());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        running.push_back(std::async(std::launch::async, [&, index] {
            DeviceJob job = filesFirst(experiments, [&] { return open(options, &devices[index], experiments); });
            job.deviceIndex = index;
            job.alone = devices.size() == 1;
            work(job);
        }));
    }
    std::vector<DeviceFailure> failures;
    for (std::size_t index = 0; index < devices.size(); ++index) {
        try {
            running[index].get();
        } catch (const InputError&) {
            throw;
        } catch (const std::exception& error) {
            const AdbEntry& device = devices[index];
            const std::string message = fmt::format("{}: {}", device.serial, error.what());
            if (devices.size() == 1) throw DeviceError(message);
            tellUser(message);
            failures.push_back({index, {.android = {device.serial, device.model}}, message});
        }
    }
    return failures;
}

}  // namespace drawbench
