#pragma once

#include "workflows/tune/search.h"

namespace drawbench {

// Makes the changes that the search took milder, until they are within the quality limit from the viewpoints that it
// did not use too. Returns their loss there. Each in turn is replaced by a milder form, which is one that `all` lists
// earlier for the same subject, or is dropped. The fastest result that is within the limit wins.
double weakenUntilWithinLimit(Trials& trials, const Variant& written, const std::vector<Change>& all,
                              std::vector<Change>& taken);

}  // namespace drawbench
