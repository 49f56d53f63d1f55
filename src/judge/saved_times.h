// Compares times from two runs that were made apart, perhaps while the machine ran at different speeds.
#pragma once

#include "results/variant_result.h"

namespace drawbench {

struct SavedRatio {
    Estimate estimate;
    // Names what else differed between the two runs, such as the GPU's clock; empty if nothing did.
    std::string doubt;
};

// A time of one variant in a later report over the same in an earlier one; empty unless both have it. It is divided by
// the yardstick's ratio, which allows for the machine's speed. A scene need not slow down as much as the yardstick
// does, so the interval covers both a scene that does not slow down at all and one that does so 1.5 times as strongly.
std::optional<SavedRatio> compareSavedTimes(const VariantResult& before, const VariantResult& after, Timing timing,
                                            Risk risk);

// For a software renderer, whose times on a shared machine are too noisy for an interval: how many times as long the
// later run's fastest launch took as the earlier run's time, beyond any slowdown of the yardsticks. A busy machine only
// adds time, so this errs low. Empty unless both have the time and it has grown by more than a scheduler's delay.
std::optional<double> leastSoftwareSlowdown(const VariantResult& before, const VariantResult& after, Timing timing);

}  // namespace drawbench
