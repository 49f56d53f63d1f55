#pragma once

#include <functional>

#include "base/log.h"
#include "protocol/messages.h"

namespace drawbench {

// The connection to a running worker, which ends with this object. Both calls throw a DeviceError when the worker has
// died or stopped answering, and throw Stopped after Ctrl-C or when the link is lost.
class WorkerLink {
public:
    virtual ~WorkerLink() = default;
    virtual void send(const Request& request) = 0;
    virtual Reply receive() = 0;
};

// A GPU, and the way to start a fresh worker that can reach it.
struct Gpu {
    DeviceInfo info;
    std::function<std::unique_ptr<WorkerLink>()> connect;
    bool validate = false;
    // What the report should say about the device, such as a setting that it refused.
    std::vector<std::string> notes;
};

// One launch: a fresh worker with the GPU open. After a DeviceError it is of no more use.
class Worker {
public:
    explicit Worker(const Gpu& gpu);

    // A slot is a numbered place in the worker that holds one plan.
    Loaded load(uint slot, const Plan& plan);
    // Loads the yardsticks, two fixed frames whose times show how fast the machine is.
    void load(const LoadYardsticks& request);
    Captured capture(const Capture& request);
    Surveyed survey(const Survey& request);
    CountedFrames countFrames(const CountFrames& request);

    // The worker runs them all without waiting for the host; results arrive in order.
    void run(const std::vector<Block>& blocks, const std::function<void(std::size_t, BlockSamples)>& onBlock);

    Conditions conditions();
    // Looks for a hardware counter of the GPU's memory traffic that passes a self-check.
    CounterInfo openCounter();
    // Call it only after openCounter() has found a counter.
    Traffic readCounter(const ReadCounter& request);
    // Draws at a display's rate, and reports each second's frames as it ends.
    void sustain(const Sustain& request, const std::function<void(PacedSecond)>& onSecond);

private:
    std::unique_ptr<WorkerLink> link_;
};

// Runs an action that starts its own worker, and runs it once more if that worker dies. The system may kill any
// process, as a phone does when it is short of memory, and one such death says nothing about what was being drawn.
template <class Action>
auto againIfWorkerDies(const Action& action) {
    try {
        return action();
    } catch (const DeviceError& error) {
        if (error.failure().kind != FailureKind::WorkerDied) throw;
        logLine("{}, so the step is taken again", error.what());
    }
    return action();
}

// Lists the GPUs that a worker from `connect` can see.
std::vector<Gpu> gpusBehind(const std::function<std::unique_ptr<WorkerLink>()>& connect, bool validate);

// Sends a Hold or a Release to the process that keeps other jobs off an Android device. The reply says whether this job
// holds the device.
Held askDeviceLock(WorkerLink& link, const Request& request);

}  // namespace drawbench
