#pragma once

#include "devices/worker.h"
#include "scenario/experiment.h"

namespace drawbench {

// Takes multiview off a device that offers it and draws it wrongly: lavapipe 22 puts the second eye's clipped triangles
// into the first eye's picture.
void checkMultiview(Gpu& gpu);

bool usesMultiview(const Experiment& experiment);

}  // namespace drawbench
