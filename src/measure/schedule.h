#pragma once

#include "protocol/messages.h"

namespace drawbench {

// What the schedule needs to know about the variant in one slot.
struct Pace {
    double frameMs = 1;
    // The camera frames that each block replays, a whole number of times.
    std::vector<uint> frames;
    // Else once.
    bool repeats = true;
    // Its device raises its clock under load, and so needs a warm-up however slow it is.
    bool ramps = false;
};

struct Schedule {
    std::vector<Block> blocks;
    // The round of each block; warm-up is -1.
    std::vector<int> rounds;
};

// About `budgetMs` of warm-up and rounds. A round visits the slots in a shuffled order and then in reverse, which
// cancels a linear drift. Where not even one fits, a launch has half a round, and the next launch the other half.
Schedule scheduleLaunch(const std::vector<Pace>& slots, double budgetMs, bool hasTimestamps, uint launchNumber);

// The camera frames that a launch times. They follow from the camera's path and the kind of device alone, so that runs
// can be compared. Skipping frames would cull and stream more often than a game does, so with `consecutive` each launch
// takes another stretch of the path.
std::vector<uint> timedFrames(const Plan& plan, const DeviceInfo& device, bool consecutive, std::size_t launch);

}  // namespace drawbench
