#pragma once

#include "protocol/messages.h"

namespace drawbench {

// How the timing of a run went. A launch is one fresh worker process, and a round is one pass over the variants in it.
struct Effort {
    // How many launches each variant took part in.
    std::size_t launches = 0;
    double seconds = 0;
    // It stopped because every verdict was in, and not because time ran out.
    bool settled = false;
    // Ctrl-C or a lost link ended it early.
    bool partial = false;
    // The largest change of a frame time from the first third of the run to the last, as a ratio.
    double drift = 1;
    // Rounds that were thrown away because the device was throttled.
    std::size_t droppedRounds = 0;
    // Throttled rounds that were kept, because the device would not cool.
    std::size_t throttledRounds = 0;
    // Launches in which the GPU was still getting faster when the warm-up gave up. Reports from 0.1 do not say.
    std::optional<std::size_t> coldLaunches;
    double coolingSeconds = 0;
    // The device's clock and heat after each launch.
    std::vector<Conditions> conditions;
};

}  // namespace drawbench
