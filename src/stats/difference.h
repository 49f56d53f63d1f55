#pragma once

#include "base/picture.h"

namespace drawbench {

// Pixels differ when a colour channel does by more than this, out of 255: less is rounding between paths.
inline constexpr int kChannelTolerance = 2;

// The pictures must be of one size.
double shareDiffering(const Picture& a, const Picture& b);

// The baseline in dim grey, with the differing pixels in red.
Picture differenceImage(const Picture& picture, const Picture& baseline);

}  // namespace drawbench
