#pragma once

#include "base/picture.h"

namespace drawbench {

// Two pixels differ when a colour channel differs by more than this, out of 255. Less is rounding between paths.
inline constexpr int kChannelTolerance = 2;

// The share of pixels that differ, from 0 to 1. The pictures must be the same size.
double shareDiffering(const Picture& a, const Picture& b);

// The baseline in dim grey, with the differing pixels in red.
Picture differenceImage(const Picture& picture, const Picture& baseline);

}  // namespace drawbench
