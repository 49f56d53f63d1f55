#pragma once

#include "protocol/messages.h"

namespace drawbench {

// How the timing of a run went. A launch is one fresh worker process, and a round is one pass over the variants in it.
struct Effort {
    // How many launches each variant took part in.
    std::size_t launches = 0;
    double seconds = 0;
    // It stopped because every comparison was decided, and not because time ran out.
    bool settled = false;
    // Ctrl-C or a lost link ended it early.
    bool partial = false;
    // A frame's time in the last third of the run over that in the first, for the variant where that is farthest
    // from 1.
    double drift = 1;
    // Rounds that were thrown away because the device was throttled.
    std::size_t droppedRounds = 0;
    // Throttled rounds that were kept, because the device would not cool.
    std::size_t throttledRounds = 0;
    // Launches in which the GPU was still getting faster when the warm-up gave up. It is empty in a report that
    // drawbench 0.1 wrote.
    std::optional<std::size_t> coldLaunches;
    double coolingSeconds = 0;
    // The device's clock and heat after each launch.
    std::vector<Conditions> conditions;
};

}  // namespace drawbench
