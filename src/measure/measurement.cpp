#include "measure/measurement.h"

#include <algorithm>
#include <bit>
#include <set>

#include "base/log.h"
#include "base/text.h"
#include "measure/cooling.h"
#include "measure/packing.h"
#include "measure/round_collector.h"
#include "measure/warm_up.h"
#include "plan/memory_estimate.h"

namespace drawbench {
namespace {

// Each launch gives one sample, so the time is split into many short launches.
constexpr double kLaunchesPerBudget = 16;
// A launch measures for at most this long, or for this long for each subject if that is more.
constexpr double kLongestLaunchMs = 2000;
constexpr double kLaunchMsForEach = 100;
constexpr std::size_t kLastInterimCheck = 40;
// Keeps a frame time that rounds to zero from sizing an endless block.
constexpr double kShortestFrameMs = 1e-3;

// Verdicts are checked after kLeastLaunches, and then after each doubling of that.
bool isInterimCheck(std::size_t launches) {
    return launches % kLeastLaunches == 0 && std::has_single_bit(launches / kLeastLaunches) &&
           launches <= kLastInterimCheck;
}

class Measurement {
public:
    Measurement(const Gpu& gpu, std::vector<Subject>& subjects, const std::vector<SubjectPair>& pairs,
                const MeasureOptions& options)
        : gpu_(gpu),
          subjects_(subjects),
          pairs_(pairs),
          options_(options),
          sets_(packLaunches(subjects, pairs, usableMemory(gpu.info.capabilities))),
          launchMs_(std::min(std::max(kLongestLaunchMs, kLaunchMsForEach * static_cast<double>(subjects.size())),
                             options.seconds * 1000 / kLaunchesPerBudget / static_cast<double>(sets_.size()))),
          start_(options.clock()),
          cooling_(options.coolDownSeconds, options.wait),
          warmUp_(gpu.info),
          consecutive_(std::ranges::any_of(
              subjects, [](const Subject& subject) { return subject.plan != nullptr && subject.plan->hasHistory(); })) {
    }

    MeasureResult run() {
        std::optional<Failure> stopped;
        try {
            readCounters();
            while (std::ranges::any_of(subjects_, isLive) && launchOnceMore()) {
            }
        } catch (const Stopped& stop) {
            stopped = stop.failure();
        }
        effort_.launches = launches_;
        effort_.seconds = roundedTo(elapsed(), 3);
        effort_.coldLaunches = coldLaunches_;
        effort_.coolingSeconds = cooling_.waitedSeconds();
        return {effort_, counter_, stopped};
    }

private:
    static bool isLive(const Subject& subject) {
        return subject.plan != nullptr && !subject.failure && !subject.settled;
    }
    double elapsed() const { return options_.clock() - start_ - cooling_.waitedSeconds(); }

    // Counters are read in a launch of their own, so that they never disturb a time.
    void readCounters() {
        if (!gpu_.info.capabilities.mayCountTraffic || std::ranges::none_of(subjects_, &Subject::readsCounter)) return;
        try {
            const LoggedStep step("reading the memory counter");
            Worker worker(gpu_);
            counter_ = worker.openCounter();
            for (Subject& subject : subjects_) {
                if (counter_.name.empty() || !subject.readsCounter || !isLive(subject)) continue;
                worker.load(0, *subject.plan);
                subject.traffic = worker.readCounter({0, framesOf(*subject.plan)});
            }
        } catch (const DeviceError& error) {
            counter_.obstacle = error.what();
        }
    }

    // Launches every set once. Returns whether there is time, or a need, to do that again.
    bool launchOnceMore() {
        const double start = elapsed();
        while (const auto memoryBytes = launchEverySet()) sets_ = packLaunches(subjects_, pairs_, *memoryBytes);
        if (isInterimCheck(++launches_)) options_.onInterimCheck();
        effort_.settled = std::ranges::none_of(subjects_, isLive) && std::ranges::any_of(subjects_, &Subject::settled);
        // The last launch is the best guess at the next: the first warms up for longer, and subjects drop out.
        const double withOneMore = 2 * elapsed() - start;
        return launches_ < kLeastLaunches || withOneMore <= options_.seconds;
    }

    std::vector<uint> framesOf(const Plan& plan) const { return timedFrames(plan, gpu_.info, consecutive_, launches_); }

    // Stops at a set that turns out not to fit in memory, and returns the smaller size to pack the sets into.
    std::optional<std::uint64_t> launchEverySet() {
        for (const std::vector<std::size_t>& set : sets_) {
            if (const auto memoryBytes = launchSet(set)) return memoryBytes;
        }
        return std::nullopt;
    }

    // Launches the set until a launch succeeds. The variant that was running when the worker died is tried alone, and
    // fails if it dies there too or has been the suspect before.
    std::optional<std::uint64_t> launchSet(std::vector<std::size_t> set) {
        for (;;) {
            std::erase_if(set, [&](std::size_t index) { return !isLive(subjects_[index]); });
            if (set.empty()) return std::nullopt;
            const auto fault = tryLaunch(set, launchMs_, true);
            if (!fault) return std::nullopt;
            const std::size_t suspect = running_;
            const bool crowded = loading_ && set.size() > 1;
            if ((!crowded && !suspects_.insert(suspect).second) || tryLaunch({suspect}, 0, false)) {
                subjects_[suspect].failure = fault;
            } else if (crowded) {
                // It loads alone, so the device has less memory to give than it said.
                std::uint64_t bytes = 0;
                for (const std::size_t index : set) bytes += subjects_[index].estimatedBytes;
                logLine("the variants do not fit in memory together, so they are split among more launches");
                return bytes / 3 * 2;
            }
        }
    }

    std::optional<Failure> tryLaunch(const std::vector<std::size_t>& set, double budgetMs, bool keepsSamples) {
        try {
            while (!launch(set, budgetMs, keepsSamples)) {
            }
            return std::nullopt;
        } catch (const DeviceError& error) {
            logLine("the launch failed while {} {}: {}", loading_ ? "loading" : "drawing", subjects_[running_].name,
                    error.what());
            return error.failure();
        }
    }

    // Returns false when its rounds were dropped, because of heat or because the GPU was not yet warm.
    bool launch(const std::vector<std::size_t>& set, double budgetMs, bool keepsSamples) {
        const int number = nextLaunch_++;
        const LoggedStep step("launch {}, of {} variants", number + 1, set.size());
        // Where a variant lands in memory can change its time for a whole launch, so the order of loading is shuffled.
        std::vector<std::size_t> slots;
        for (const uint place : shuffled(set.size(), ~static_cast<uint>(number))) slots.push_back(set[place]);
        running_ = slots.front();
        loading_ = false;
        Worker worker(gpu_);
        loadYardsticks(worker);
        loading_ = true;
        std::vector<Pace> paces;
        std::vector<double> setupMs;
        for (const std::size_t index : slots) {
            const Subject& subject = subjects_[running_ = index];
            logLine("loading {}", subject.name);
            setupMs.push_back(worker.load(static_cast<uint>(paces.size()), *subject.plan).setupMs);
            const std::vector<double> known = launchValues(subject.samples, Timing::Frame);
            paces.push_back({std::max(kShortestFrameMs, known.empty() ? subject.frameMs : median(known)),
                             framesOf(*subject.plan), consecutive_});
        }

        loading_ = false;
        cooling_.await(worker);
        if (keepsSamples && !warmUp_.run(worker, paces, [&](uint slot) { running_ = slots[slot]; })) ++coldLaunches_;
        const Capabilities& can = gpu_.info.capabilities;
        Schedule schedule = scheduleLaunch(
            paces, {budgetMs, can.timestampBits > 0, static_cast<uint>(number), yardstickMs_, can.governorMs});
        if (!keepsSamples) std::ranges::fill(schedule.rounds, kUnmeasured);
        runBlocks(worker, schedule, slots, setupMs, number);
        if (!keepsSamples) return true;
        const auto& series = subjects_[slots.front()].samples.at(number).interleaved.series;
        if (const auto gpu = series.find(Timing::GpuYardstick);
            gpu != series.end() && warmUp_.endedTooSoon(gpu->second.rounds)) {
            logLine("the GPU was still getting faster, so the launch is taken again");
            forget(number);
            return false;
        }
        return keepsRounds(worker.conditions(), number,
                           static_cast<std::size_t>(std::ranges::max(schedule.rounds)) + 1);
    }

    // `slots` and `setupMs` have each slot's subject, and how long it took to load.
    void runBlocks(Worker& worker, const Schedule& schedule, const std::vector<std::size_t>& slots,
                   const std::vector<double>& setupMs, int number) {
        const auto startBlock = [&](std::size_t block) {
            if (const uint slot = schedule.blocks[block].slot; slot < slots.size()) running_ = slots[slot];
        };
        RoundCollector collector;
        startBlock(0);
        worker.run(schedule.blocks, [&](std::size_t block, const BlockSamples& samples) {
            const int round = schedule.rounds[block];
            const bool last = block + 1 == schedule.blocks.size();
            if (round != kUnmeasured && schedule.blocks[block].slot >= slots.size()) {
                collector.addYardstick(samples);
                if (!samples.frameMs.empty()) yardstickMs_ = std::max(kShortestFrameMs, medianOf(samples.frameMs));
            } else if (round != kUnmeasured) {
                collector.add(subjects_[running_].samples, samples);
            }
            if (round != kUnmeasured && (last || schedule.rounds[block + 1] != round)) {
                collector.finish(number, round == kAlone ? &LaunchSamples::alone : &LaunchSamples::interleaved);
                for (std::size_t slot = 0; slot < slots.size(); ++slot)
                    subjects_[slots[slot]].samples[number].setupMs = setupMs[slot];
            }
            if (!last) startBlock(block + 1);
            const double ofLeastLaunches = (static_cast<double>(launches_) +
                                            static_cast<double>(block) / static_cast<double>(schedule.blocks.size())) /
                                           kLeastLaunches;
            options_.onProgress(std::min({1.0, elapsed() / options_.seconds, ofLeastLaunches}));
        });
    }

    void forget(int launchNumber) {
        for (Subject& subject : subjects_) subject.samples.erase(launchNumber);
    }

    bool keepsRounds(const Conditions& after, int launchNumber, std::size_t rounds) {
        effort_.conditions.push_back(after);
        if (!cooling_.rejects(after)) {
            effort_.throttledRounds += after.throttled() ? rounds : 0;
            return true;
        }
        logLine("the device is throttled, so the launch is taken again");
        forget(launchNumber);
        effort_.droppedRounds += rounds;
        return false;
    }

    const Gpu& gpu_;
    std::vector<Subject>& subjects_;
    const std::vector<SubjectPair>& pairs_;
    const MeasureOptions& options_;
    std::vector<std::vector<std::size_t>> sets_;
    double launchMs_;
    double start_;
    Cooling cooling_;
    WarmUp warmUp_;
    // Frames are replayed in the camera's order, because some variant's work depends on the frame before. All variants
    // replay the same frames, so one such variant decides for all.
    bool consecutive_;
    Effort effort_;
    CounterInfo counter_;
    std::size_t coldLaunches_ = 0;
    // The latest time of the CPU yardstick's frame, which decides how many frames its blocks get.
    double yardstickMs_ = 1;
    // The worker is loading variants, and not yet drawing them.
    bool loading_ = false;

    // How often every set has been launched, and the number of the next worker process, retries included.
    std::size_t launches_ = 0;
    int nextLaunch_ = 0;
    // The subject that is loading or drawing, and those that were when a worker died.
    std::size_t running_ = 0;
    std::set<std::size_t> suspects_;
};

}  // namespace

MeasureResult measure(const Gpu& gpu, std::vector<Subject>& subjects, const std::vector<SubjectPair>& pairs,
                      const MeasureOptions& options) {
    if (std::ranges::count(subjects, nullptr, &Subject::plan) == std::ssize(subjects)) return {};
    const LoggedStep step("timing, for up to {:g} s", options.seconds);
    return Measurement(gpu, subjects, pairs, options).run();
}

}  // namespace drawbench
