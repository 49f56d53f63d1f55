#pragma once

#include "worker/counters/counter.h"
#include "worker/frame_loop.h"

namespace drawbench {

// The counter providers that may work on this device, best first.
std::vector<CounterProvider> providersFor(const Adapter& adapter);

// Measures memory traffic with the first provider that passes a self-check: correctly measuring a copy of known size.
class TrafficMeter {
public:
    TrafficMeter(Device& device, FrameLoop& loop, std::span<const CounterProvider> providers);

    const CounterInfo& info() const { return info_; }
    // Returns the mean traffic of one frame, minus what the GPU moves when idle.
    Traffic measure(Workload& workload, std::span<const uint> frames);

private:
    void startSettled() const;
    // Measures the idle traffic and runs the self-check. Throws if the counter fails it.
    void selfCheck(Device& device);

    FrameLoop& loop_;
    std::unique_ptr<Counter> counter_;
    CounterInfo info_;
    Traffic idlePerSecond_;
};

}  // namespace drawbench
