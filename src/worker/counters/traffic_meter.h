#pragma once

#include "worker/counters/counter.h"
#include "worker/frame_loop.h"

namespace drawbench {

// Those that may work on this device, best first.
std::vector<CounterProvider> providersFor(const Adapter& adapter);

// Holds the first provider that reads a copy of known size right.
class TrafficMeter {
public:
    TrafficMeter(Device& device, FrameLoop& loop, std::span<const CounterProvider> providers);

    const CounterInfo& info() const { return info_; }
    // For one frame, less the idle level.
    Traffic measure(Workload& workload, std::span<const uint> frames);

private:
    void startSettled() const;
    void trust(Device& device);

    FrameLoop& loop_;
    std::unique_ptr<Counter> counter_;
    CounterInfo info_;
    Traffic idlePerSecond_;
};

}  // namespace drawbench
