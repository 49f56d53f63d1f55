#pragma once

#include <memory>

#include "protocol/messages.h"
#include "worker/gpu/device.h"

namespace drawbench {

// One way of counting the bytes that move between a GPU and its memory. A call that fails throws a std::runtime_error
// that says why.
class Counter {
public:
    virtual ~Counter() = default;

    virtual void start() = 0;
    // Returns the traffic in the `seconds` since start(), that of other processes included.
    virtual Traffic stop(double seconds) = 0;

    // Called every few milliseconds while the GPU idles, and around each frame, for a counter that the kernel resets.
    virtual void poll() {}

    // For a counter that uses queries: called as a frame's first and last command, and after the frame's fence.
    virtual void beginFrame(VkCommandBuffer /*commands*/) {}
    virtual void endFrame(VkCommandBuffer /*commands*/) {}
    virtual void frameFinished() {}

    // True for a counter that samples a rate on its own schedule. It is started and stopped from another thread, while
    // frames keep being drawn.
    virtual bool samplesRates() const { return false; }
    // How long a sampled rate lags behind a change of load.
    virtual double lagSeconds() const { return 0; }
    // The shortest interval that the counter measures accurately.
    virtual double windowSeconds() const { return 0.15; }
    // The memory's peak bandwidth, or 0 where it is not known.
    virtual double peakBytesPerSecond() const { return 0; }
};

struct CounterProvider {
    const char* name;
    // Whether the provider may work on this device. It must be quick and have no side effects.
    bool (*isPresent)(const Adapter&);
    std::unique_ptr<Counter> (*open)(Device&);
};

extern const CounterProvider kNvml;
extern const CounterProvider kPerformanceQuery;
extern const CounterProvider kKgsl;
extern const CounterProvider kOvrGpuProfiler;
extern const CounterProvider kMali;

}  // namespace drawbench
