#pragma once

#include "results/claim_result.h"

namespace drawbench {

// The best and the worst verdict that more time could still give, and one sentence of why.
struct VerdictRange {
    ClaimVerdict best = ClaimVerdict::Holds;
    ClaimVerdict worst = ClaimVerdict::Holds;
    std::string reason;

    ClaimVerdict verdict() const { return best == worst ? best : ClaimVerdict::Inconclusive; }
};

// Combines checks that must all hold. The worst decides, so a check that has clearly failed settles the whole even
// while a better one is still open.
VerdictRange worstOf(const std::vector<VerdictRange>& checks);

// Judges the row's ratio, or its value, by the whole interval. Outside its bounds, a ratio holds in direction if it has
// changed the published way by `directionShare` of the published change, and by more than the margin.
VerdictRange judgeCheck(const ClaimRow& row, const Estimate& measured, double directionShare, double margin);

}  // namespace drawbench
