#pragma once

#include "devices/worker.h"
#include "measure/schedule.h"

namespace drawbench {

// The yardsticks are two fixed frames, whose times show how fast the CPU and the GPU are at the moment.
void loadYardsticks(Worker& worker);

// Keeps a GPU busy until its clock has risen, which its yardstick's time shows on any device. A GPU can stay at its
// idle clock for a second under load, so a steady time proves little: it has settled once it has not fallen for longer
// than that, or as soon as it is back at a level where it settled before.
class WarmUp {
public:
    explicit WarmUp(const DeviceInfo& device) : device_(device) {}

    // Draws the slots in turn, and tells `onSlot` of each. The yardsticks must be loaded. False if it never settled.
    bool run(Worker& worker, const std::vector<Pace>& slots, const std::function<void(uint)>& onSlot = [](uint) {});

    // Takes the GPU yardstick's time in each round of the launch that followed. If the GPU got clearly faster in them,
    // they are to be dropped, and later warm-ups are more patient.
    bool endedTooSoon(std::span<const double> roundsMs);

private:
    const DeviceInfo& device_;
    // The GPU counts as warm once the yardstick's time has not fallen for this long.
    double patienceMs_ = 1200;
    // The yardstick's lowest settled time, and the clock that went with it; 0 before the first.
    double settledMs_ = 0;
    float settledMhz_ = 0;
};

}  // namespace drawbench
