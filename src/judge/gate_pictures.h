#pragma once

#include "judge/gate_findings.h"

namespace drawbench {

// Judges the pictures of the frames that both runs checked, and whether a layer has left them. The folders are those
// that each run's pictures are named from. Files are read only where their hashes differ.
void judgePictures(const VariantPair& pair, const Path& folderBefore, const Path& folderAfter, GateFindings& findings);

}  // namespace drawbench
