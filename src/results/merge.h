#pragma once

#include "results/report.h"

namespace drawbench {

// One report of all their runs, in which the shards of a run are joined again. Its pictures are named from `folder`.
// There must be at least one report.
Report mergeReports(const std::vector<Report>& reports, const Path& folder);

}  // namespace drawbench
