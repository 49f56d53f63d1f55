// Turns what a worker read back into pictures and numbers.
#pragma once

#include "devices/worker.h"
#include "stats/filter.h"

namespace drawbench {

// The picture is opaque, whatever alpha the shaders wrote.
Picture pictureOf(const Captured& captured);

// For a capture of a target that counts fragments: each pixel's count.
Plane countsOf(const Captured& captured);

// Whether every pixel has the background's colour.
bool showsOnly(const Picture& picture, vec3 background);

// The first of `views` pictures that lie side by side.
Picture leftEye(const Picture& picture, uint views);

// The average of 16 renders of the plan's first frame, each shifted by a part of a pixel.
Picture renderSupersampled(Worker& worker, Plan plan);

// Renders the plan's first frame with four sub-pixel shifts, and gives their flickerOf().
double measureFlicker(Worker& worker, Plan plan);

}  // namespace drawbench
