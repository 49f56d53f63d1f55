#pragma once

#include "base/json.h"
#include "results/claim_result.h"

namespace drawbench {

// A scenario's `claim`: a published statement about its variants, which `reproduce` checks.
struct Claim {
    std::string text;
    // The share of the published change that a result needs in order to hold "in direction only".
    double directionShare = 0;
    // For each metric there is a row for every variant beside the baseline. Checks against other variants follow.
    std::vector<ClaimRow> rows;
};

// `keys` is a valid `claim` with its defaults.
Claim readClaim(const Json& keys, const std::vector<std::string>& variants, const std::string& baseline);

}  // namespace drawbench
