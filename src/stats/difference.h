#pragma once

#include "base/picture.h"

namespace drawbench {

// Two pixels differ when a colour channel differs by more than this, out of 255. Less is rounding between paths.
inline constexpr int kChannelTolerance = 2;

// The share of pixels that differ, from 0 to 1. The pictures must be the same size.
double shareDiffering(const Picture& a, const Picture& b);

// Whether all the pixels of some square, three on a side, differ. Rounding changes only scattered pixels along edges.
bool differInAPatch(const Picture& a, const Picture& b);

// The share of pixels that differ by more than two drivers' rounding explains, from 0 to 1.
double shareDifferingBeyondRounding(const Picture& a, const Picture& b);

// The baseline in dim grey, with the differing pixels in red.
Picture differenceImage(const Picture& picture, const Picture& baseline);

}  // namespace drawbench
