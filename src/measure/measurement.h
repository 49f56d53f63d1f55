// Times variants. A launch is one fresh worker process, a round is one pass over the variants in it, and a block is a
// few frames of one variant in a row. docs/metrics.md has the method.
#pragma once

#include "devices/worker.h"
#include "measure/samples.h"
#include "results/effort.h"

namespace drawbench {

// A variant to time. measure() fills in its samples, its failure and its traffic.
struct Subject {
    // Null for a variant that is not to be timed.
    const Plan* plan = nullptr;
    std::uint64_t estimatedBytes = 0;
    // A first guess at its frame time, which decides how many frames a block gets.
    double frameMs = 1;

    Samples samples;
    std::optional<Failure> failure;
    bool readsCounter = false;
    // One frame's memory traffic, as the hardware counter read it.
    std::optional<Traffic> traffic;
    // Enough is known about it, so it takes part in no more launches.
    bool settled = false;
    // What the log calls it.
    std::string name;
};

// A variant and its baseline, by index.
using SubjectPair = std::pair<std::size_t, std::size_t>;

struct MeasureOptions {
    double seconds = 0;
    // Gives the time in seconds. Tests replace it.
    std::function<double()> clock;
    // Gets the share of the work that is done.
    std::function<void(double)> onProgress = [](double) {};
    // The longest wait for a throttled device, and how to wait that many seconds.
    double coolDownSeconds = 0;
    std::function<void(double)> wait = [](double) {};
    // Marks the subjects that are settled. It is called only after 5, 10, 20 and 40 launches, because each check of
    // the verdicts is another chance of a false one.
    std::function<void()> onInterimCheck = [] {};
};

struct MeasureResult {
    Effort effort;
    CounterInfo counter;
    // What ended it early, if anything did.
    std::optional<Failure> stop;
};

// Times the subjects in fresh launches until all are settled or the time is spent, but in at least
// kLeastLaunches. A variant that kills the worker fails alone.
MeasureResult measure(const Gpu& gpu, std::vector<Subject>& subjects, const std::vector<SubjectPair>& pairs,
                      const MeasureOptions& options);

}  // namespace drawbench
