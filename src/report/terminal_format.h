#pragma once

#include "base/field.h"

namespace drawbench {

// Plain text within 100 columns: the verdict, the tables, then notes and problems.
std::string formatTerminal(Field run);

// Only what a claim or a gate found, and these problems.
std::string formatFindings(Field run, const std::vector<Field>& problems);

}  // namespace drawbench
