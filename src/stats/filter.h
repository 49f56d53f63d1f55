// Separable convolution of single-channel images.
#pragma once

#include <functional>

#include "base/picture.h"

namespace drawbench {

using Plane = Grid<float>;
// An odd number of weights, centred on the pixel.
using Kernel = std::vector<float>;

// The kernel of weight(-radius) to weight(radius).
Kernel sampleKernel(int radius, const std::function<double(double)>& weight);

// Scales a kernel so that its positive weights sum to 1, and its negative ones to -1.
Kernel normalised(Kernel kernel);

// These convolve horizontally and vertically. Pixels beyond an edge repeat that edge.
Plane filterAcross(const Plane& plane, const Kernel& kernel);
Plane filterDown(const Plane& plane, const Kernel& kernel);

}  // namespace drawbench
