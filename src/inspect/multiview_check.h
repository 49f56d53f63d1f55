#pragma once

#include "devices/worker.h"
#include "scenario/experiment.h"

namespace drawbench {

// Draws a test frame, and clears the device's multiview capability if the frame is wrong. Lavapipe 22 offers multiview,
// but puts the second eye's clipped triangles into the first eye's picture.
void checkMultiview(Gpu& gpu);

bool usesMultiview(const Experiment& experiment);

}  // namespace drawbench
