#pragma once

#include "judge/gate_findings.h"

namespace drawbench {

// Judges the exact metrics: their means and worst frames, each frame that both runs checked, each layer's triangles,
// and each material's executed work.
void judgeCounts(const VariantPair& pair, GateFindings& findings);

}  // namespace drawbench
