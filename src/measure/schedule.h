// The order in which one launch draws its variants. A slot is a variant's place in the worker, a block is a few frames
// of one slot in a row, and a visit is a slot's blocks of one sweep over all the slots.
#pragma once

#include "protocol/messages.h"

namespace drawbench {

// What the schedule needs to know about the variant in one slot.
struct Pace {
    double frameMs = 1;
    // The camera frames that each block replays, a whole number of times.
    std::vector<uint> frames;
    // The frames are short stretches of the camera's path. Each gets a block of its own, and is played once a visit.
    bool consecutive = false;
};

// These stand in place of a round's number. The first marks a block whose times are not kept, and the second a block
// in which a variant is drawn alone for long enough to get a GPU clock of its own.
inline constexpr int kUnmeasured = -1;
inline constexpr int kAlone = -2;

struct Schedule {
    std::vector<Block> blocks;
    // The round of each block.
    std::vector<int> rounds;
};

struct LaunchShape {
    double budgetMs = 0;
    bool hasTimestamps = false;
    uint number = 0;
    // A guess at the time of the CPU yardstick's frame; 0 leaves both yardsticks out.
    double yardstickMs = 0;
    // Capabilities::governorMs. Above 0, each slot is also drawn alone for a while, on top of the budget.
    double governorMs = 0;
};

// About `budgetMs` of blocks. A round visits the slots and the yardsticks in a shuffled order and then in reverse,
// which cancels a linear drift. Where not even one fits, a launch has half a round, and the next launch the other half.
Schedule scheduleLaunch(const std::vector<Pace>& slots, const LaunchShape& launch);

// The block as it is, or one block for each stretch if its frames are consecutive.
std::vector<Block> blocksOf(const Block& whole, bool consecutive);

// As many of the pace's frames as take about this long, and at least one.
std::vector<uint> framesLasting(const Pace& pace, double ms);

// The numbers from 0 to below `count`, in an order that depends only on the seed.
std::vector<uint> shuffled(std::size_t count, uint seed);

// The camera frames that a launch times. Each launch spreads its own over the whole path, so that launches are alike
// and together see more of it. They follow from the path, the kind of device and the launch's number alone, so that
// runs can be compared. Skipping frames would cull and stream more often than a game does, so with `consecutive` they
// are short stretches of the path.
std::vector<uint> timedFrames(const Plan& plan, const DeviceInfo& device, bool consecutive, std::size_t launch);

}  // namespace drawbench
