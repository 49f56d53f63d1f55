// LDR-FLIP: Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, "FLIP: A Difference Evaluator for
// Alternating Images", 2020.
#pragma once

#include "stats/filter.h"

namespace drawbench {

// One picture as the metric's model of the eye sees it. Make it once to compare it with many.
struct FlipImage {
    FlipImage(const Picture& picture, double pixelsPerDegree);

    // The colours after filtering by contrast sensitivity, in L*a*b* with the Hunt adjustment.
    Grid<glm::vec3> color;
    Plane edges;
    Plane points;
};

// The mean FLIP error, from 0 (no visible difference) to 1. The images must be the same size. `errors` gets the error
// of each pixel.
double meanFlip(const FlipImage& a, const FlipImage& b, Plane* errors = nullptr);

}  // namespace drawbench
