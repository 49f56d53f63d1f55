// The search of `tune`, for the changes that together give the fastest frame within the quality limit.
#pragma once

#include "workflows/run_options.h"
#include "workflows/tune/techniques.h"
#include "workflows/tune/trials.h"

namespace drawbench {

// How long a timing takes when a decision rests on it.
inline constexpr double kCarefulTimingMs = 120;

struct SearchResult {
    // The changes in the order in which they were taken, with at most one for each subject.
    std::vector<Change> taken;
    // Changes that would be clearly faster still, but are over the quality limit.
    std::vector<Change> tooLossy;
    std::size_t tried = 0;
    // It stopped because nothing more gained, and not because time ran out.
    bool finished = false;
};

Variant withChanges(const Variant& written, std::span<const Change> changes);

// The search is greedy, and runs in passes. A pass times every change briefly, and sets aside those that gain nothing.
// It tries the rest in order of their gain for their loss of quality, and keeps each that still gains, within the
// limit, on top of those before it. At the end, the changes that turn out not to be needed are removed again.
SearchResult search(Trials& trials, const Variant& written, const std::vector<Change>& changes,
                    const RunOptions& options);

}  // namespace drawbench
