#pragma once

#include "protocol/messages.h"
#include "worker/system/gpu_clock.h"

namespace drawbench {

// Reads the GPU's clock and, on Android, the temperature, thermal status and battery.
class Sensors {
public:
    Sensors(const Adapter& adapter, bool android) : android_(android), clock_(findGpuClock(adapter)) {}

    std::optional<float> gpuClockMhz() const { return clock_ ? clock_() : std::nullopt; }
    // On Android this runs dumpsys, which takes tens of milliseconds.
    Conditions read() const;

private:
    bool android_;
    GpuClock clock_;
};

}  // namespace drawbench
