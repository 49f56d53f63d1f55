#pragma once

#include <functional>

#include "base/picture.h"

namespace drawbench {

using Plane = Grid<float>;
// An odd number of weights, centred on the pixel.
using Kernel = std::vector<float>;

// weight(-radius) to weight(radius).
Kernel sampleKernel(int radius, const std::function<double(double)>& weight);

// Scaled so that the positive weights sum to 1, and the negative ones to -1.
Kernel normalised(Kernel kernel);

// Edges are extended.
Plane filterAcross(const Plane& plane, const Kernel& kernel);
Plane filterDown(const Plane& plane, const Kernel& kernel);

}  // namespace drawbench
