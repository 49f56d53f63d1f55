#pragma once

#include "measure/samples.h"

namespace drawbench {

// Gathers the times of the round in progress, so that a crash leaves only whole rounds. A round is one pass over the
// variants, and a block is a few frames of one of them.
class RoundCollector {
public:
    void add(Samples& variant, const BlockSamples& block);
    // A yardstick is a fixed frame that is timed in every round, to show how fast the machine is.
    void addYardstick(const BlockSamples& block);

    // Ends the round, and adds its times to the samples of each variant in it, with the yardsticks' times. `readings`
    // says where they go: LaunchSamples::interleaved or LaunchSamples::alone.
    void finish(int launch, Readings LaunchSamples::* readings);

private:
    struct Pending {
        Readings readings;
        std::vector<ClockCheck> clocks;
    };

    std::map<Samples*, Pending> pending_;
    Readings yardstick_;
};

}  // namespace drawbench
