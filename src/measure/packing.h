#pragma once

#include "measure/measurement.h"

namespace drawbench {

// Splits the subjects into sets that fit in this much memory, each for a launch of its own. The two of a pair share a
// set wherever they fit together, because only then can they be compared.
std::vector<std::vector<std::size_t>> packLaunches(const std::vector<Subject>& subjects,
                                                   const std::vector<SubjectPair>& pairs, std::uint64_t memoryBytes);

}  // namespace drawbench
