#pragma once

#include "judge/gate_findings.h"

namespace drawbench {

// Judges the exact metrics: their means and worst frames, each frame that both runs checked, and the executed work of
// each material.
void judgeCounts(const VariantPair& pair, GateFindings& findings);

}  // namespace drawbench
