#pragma once

#include "devices/worker.h"

namespace drawbench {

// Waits for a throttled device to cool. If it does not cool within the limit, it is measured hot from then on.
class Cooling {
public:
    // `wait` sleeps for that many seconds.
    Cooling(double limitSeconds, std::function<void(double)> wait)
        : limitSeconds_(limitSeconds), wait_(std::move(wait)) {}

    void await(Worker& worker);

    // Whether rounds that ended in these conditions are to be dropped.
    bool rejects(const Conditions& after);

    double waitedSeconds() const { return waitedSeconds_; }

private:
    double limitSeconds_;
    std::function<void(double)> wait_;
    double waitedSeconds_ = 0;
    int rejectedInARow_ = 0;
    bool gaveUp_ = false;
};

}  // namespace drawbench
