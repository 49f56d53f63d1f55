#pragma once

#include "analysis/run.h"
#include "analysis/tuning/moves.h"
#include "analysis/tuning/trials.h"

namespace drawbench {

struct SearchResult {
    // In the order in which they were taken, with one for each subject.
    std::vector<Move> taken;
    // Faster still, but over the quality limit.
    std::vector<Move> tooLossy;
    std::size_t tried = 0;
    // It stopped because nothing more gained, and not because time ran out.
    bool finished = false;
};

Variant withMoves(const Variant& written, std::span<const Move> moves);

// Greedy, in passes. A pass times every move briefly and drops those that gain nothing. It then takes the rest in
// order of gain for their loss of quality, and keeps each that still gains, within the limit, on top of those before.
// At the end, each that it can do without is given back.
SearchResult search(Trials& trials, const Variant& written, const std::vector<Move>& moves, const RunOptions& options);

// Weakens the taken moves until they hold from the unseen viewpoints too, and returns their loss there. Each in turn is
// replaced by those listed before it for its subject, and then dropped; the fastest result that holds wins.
double keepWhatHolds(Trials& trials, const Variant& written, const std::vector<Move>& moves, std::vector<Move>& taken);

}  // namespace drawbench
