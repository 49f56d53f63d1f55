#include "measure/cooling.h"

namespace drawbench {

void Cooling::await(Worker& worker) {
    for (int waited = 0; !gaveUp_ && worker.conditions().throttled(); ++waited) {
        gaveUp_ = waited >= limitSeconds_;
        if (gaveUp_) return;
        wait_(1);
        ++waitedSeconds_;
    }
}

bool Cooling::rejects(const Conditions& after) {
    // A device that heats up again in every launch would otherwise never be measured.
    constexpr int kMostInARow = 3;
    rejectedInARow_ = after.throttled() ? rejectedInARow_ + 1 : 0;
    gaveUp_ = gaveUp_ || rejectedInARow_ > kMostInARow;
    return after.throttled() && !gaveUp_;
}

}  // namespace drawbench
